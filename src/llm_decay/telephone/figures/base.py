"""Instruction-tuned models beside their base models (the paper's Figure 5b)."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.telephone.figures.drawing import arms_panels


def draw(table: pd.DataFrame) -> Figure:
    names = table["experiment"].map({"main": "tuned", "base": "base"})
    remark = "A base model that loops or writes to its limit has an attractor for that reason alone.\n"
    return arms_panels(table, "With and without instruction tuning", names, "", remark)
