"""Attractors from a second, larger set of starting texts (the paper's Figure S3)."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.telephone.figures.drawing import arms_panels


def draw(table: pd.DataFrame) -> Figure:
    names = table["experiment"].map({"main": "main", "texts": "second"})
    return arms_panels(table, "Other starting texts", names, "Set of texts")
