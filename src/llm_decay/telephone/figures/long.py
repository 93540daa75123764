"""The chains that go on past the main arm's last generation."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY
from llm_decay.telephone.figures import generations


def draw(table: pd.DataFrame) -> Figure:
    figure = generations.draw(table)
    figure.suptitle("Longer chains, from some of the starting texts", fontsize=12, fontweight="bold")
    figure.supxlabel(f"{figure.get_supxlabel()} The main arm ends at the dashed line.", fontsize=8, color=GREY)
    for axes in figure.axes:
        axes.axvline(table["main_ends"].iloc[0], color=GREY, linestyle="--", linewidth=0.8)
    return figure
