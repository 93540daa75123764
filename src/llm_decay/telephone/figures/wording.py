"""Attractors under other wordings of each instruction (the paper's Figure S4)."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.telephone.figures.drawing import arms_panels


def draw(table: pd.DataFrame) -> Figure:
    return arms_panels(table, "Reworded instructions", table["arm"], "Wording")
