"""Attractors by how much change the instruction asks for (the paper's Figure S5)."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.telephone.figures.drawing import arms_panels


def draw(table: pd.DataFrame) -> Figure:
    names = table["arm"].replace("main", "none")
    return arms_panels(table, "The freedom ladder", names, "Clause, from least change to most")
