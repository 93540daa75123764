"""The strength and position of each attractor (the paper's Figure 4)."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.telephone.figures.drawing import attractor_panels, short


def draw(table: pd.DataFrame) -> Figure:
    named = table.assign(group=table["model"].map(short))
    return attractor_panels(named, "Attractors", sorted(set(named["group"])), "")
