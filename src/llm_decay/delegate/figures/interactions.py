"""The score by interaction, as in the paper's Table 1, beside the one that counts only edits really made."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from llm_decay.delegate.settings import BASELINE, MAIN
from llm_decay.plotting.style import GREY, counts, curve, legend, panels, say_if_empty

_PANELS = {
    "score": "Score: the seed's records intact",
    "earned": "The same, or 0 if the edit was not made",
    "paper-like": "The authors' formulas, approximately",
    "edit attempted": "Edits attempted",
    "edit made": "Edits made, where the result is known",
    "still running": "Relays still running",
}


def draw(table: pd.DataFrame) -> Figure:
    idle, table = table[table["condition"] == BASELINE], table[table["condition"] == MAIN]
    models = list(table["model"].unique())
    note = (
        f"95% t intervals over n = {counts(table[table['measure'] == 'score'])} environments, cut to 0 to 1. "
        "A relay ends at its first reply that is not ok, and keeps its last score."
    )
    figure, grid = panels("Documents after repeated edits", note, 2, 3, 2.6, sharex=True, sharey=True)
    table = table.assign(low=table["low"].clip(0, 1), high=table["high"].clip(0, 1))
    for axes, (measure, title) in zip(grid.flat, _PANELS.items(), strict=True):
        for model, rows in table[table["measure"] == measure].groupby("model"):
            curve(axes, rows, "interaction", models.index(model), model)
        say_if_empty(axes, table[table["measure"] == measure], "not known for any relay")
        rows = idle[idle["measure"] == measure]
        axes.plot(rows["interaction"], rows["estimate"], "--x", color=GREY, linewidth=1, label="doing nothing")
        axes.set(title=title, ylim=(-0.03, 1.03))
        axes.title.set_fontsize(9)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    for axes in grid[1]:
        axes.set_xlabel("Interaction")
    for axes in grid[:, 0]:
        axes.set_ylabel("Share")
    legend(figure)
    return figure
