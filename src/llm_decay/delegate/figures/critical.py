"""Critical failures, as in the paper's Table A2."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from llm_decay.delegate.settings import MAIN
from llm_decay.plotting.style import counts, curve, legend, panels

_PANELS = {"relays": "Relays that have had one", "loss": "Their share of all loss so far"}


def draw(table: pd.DataFrame) -> Figure:
    table = table[table["condition"] == MAIN]
    note = (
        f"A critical failure is a drop of 10 points in one round trip. 95% intervals over n = {counts(table)} "
        "environments, cut to 0 to 1. In a document of ten records or fewer, every loss is critical."
    )
    figure, grid = panels("Critical failures", note, 1, 2, max(3, 0.2 * table["model"].nunique()), sharey=True)
    table = table.assign(low=table["low"].clip(0, 1), high=table["high"].clip(0, 1))
    for axes, (measure, title) in zip(grid[0], _PANELS.items(), strict=True):
        for index, (model, rows) in enumerate(table[table["measure"] == measure].groupby("model")):
            curve(axes, rows, "interaction", index, model)
        axes.set(title=title, xlabel="Interaction", ylim=(-0.03, 1.03))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    grid[0, 0].set_ylabel("Share")
    legend(figure)
    return figure
