"""Chains in which two models take turns, between the chains of each alone (the paper's Figure S6)."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.telephone.drawing import (
    attractor_panels,
    short,
)


def draw(table: pd.DataFrame) -> Figure:
    first, second = table["model"].map(short), table["arm"].map(short)
    alone = table["experiment"] == "main"
    named = table.assign(group=first.where(alone, first + ", then " + second))
    pure = sorted(set(first))
    return attractor_panels(named, "Mixed chains", [pure[0], *sorted(set(named["group"][~alone])), *pure[1:]], "")
