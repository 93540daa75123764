"""Attractors by temperature (the paper's Figure 5a)."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.telephone.figures.drawing import arms_panels


def draw(table: pd.DataFrame) -> Figure:
    rows = table.sort_values("temperature", kind="stable")
    return arms_panels(rows, "Attractors by temperature", rows["temperature"].map("{:g}".format), "Temperature")
