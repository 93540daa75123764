"""The gaps between arms, seed by seed."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.compounding.figures.drawing import by_step
from llm_decay.plotting.style import GREY


def draw(table: pd.DataFrame) -> Figure:
    figure = by_step(table, "Does decay compound?", "If it does, a gap moves away from zero step by step.", -1)
    for axes in figure.axes:
        axes.axhline(0, color=GREY, linewidth=0.8)
    return figure
