"""The paper's Table 1, with the two means behind its headline."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import PAPER, legend, means_over_models, panels

# The abstract's losses of 50% and 25%, as scores.
_STATED = [50, 75]


def draw(table: pd.DataFrame) -> Figure:
    note = "The paper's own numbers. Bands are 95% t intervals over models; the paper prints none over documents."
    figure, grid = panels("DELEGATE-52: what is left of a document", note, 1, 1, height=3.6)
    axes = grid[0, 0]
    means_over_models(axes, table, "k")
    axes.plot([table["k"].max()] * len(_STATED), _STATED, label="as the paper states", **PAPER)
    axes.set(xlabel="Interactions", ylabel="Reconstruction score", ylim=(0, 100), xticks=table["k"].unique())
    legend(figure)
    return figure
