"""The score by interaction, beside how often the edit was attempted."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from llm_decay.plotting.style import counts, curve, legend, panels

_PANELS = {
    "score": "The seed's records intact",
    "edit attempted": "Edits that changed the file",
    "still running": "Relays still running",
}


def draw(table: pd.DataFrame) -> Figure:
    models = list(table["model"].unique())
    note = (
        f"95% t intervals over n = {counts(table)} environments, cut to 0 to 1. "
        "A relay ends at its first reply that is not ok, and keeps its last score.\n"
        "A model that changes nothing keeps a perfect score, so read the panels together."
    )
    figure, grid = panels(
        "Documents after repeated edits",
        note,
        1,
        len(_PANELS),
        height=max(3, 0.2 * len(models)),
        sharex=True,
        sharey=True,
    )
    table = table.assign(low=table["low"].clip(0, 1), high=table["high"].clip(0, 1))
    for axes, (measure, title) in zip(grid[0], _PANELS.items(), strict=True):
        for model, rows in table[table["measure"] == measure].groupby("model"):
            curve(axes, rows, "interaction", models.index(model), model)
        axes.set(title=title, xlabel="Interaction", ylim=(-0.03, 1.03))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    grid[0, 0].set_ylabel("Share")
    legend(figure)
    return figure
