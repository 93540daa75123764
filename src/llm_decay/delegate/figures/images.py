"""What is left of a photograph after each round trip, by the paper's score and by each of its parts."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from llm_decay.plotting.style import counts, curve, legend, panels, say_if_empty

_PANELS = {
    "score": "The paper's score",
    "ssim": "Structure: SSIM (half of it)",
    "histogram": "Colours: HSV histograms (a quarter)",
    "pixels": "Pixels: 1 - 2.5 RMSE (a quarter)",
}


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"95% t intervals over n = {counts(table)} photographs, cut to 0 to 100. A control makes no edit. "
        "A relay ends at its first reply without an image, and keeps its last score."
    )
    figure, grid = panels("Photographs after repeated edits", note, 2, 2, 2.6, sharex=True, sharey=True)
    table = table.assign(**{name: 100 * table[name].clip(0, 1) for name in ("estimate", "low", "high")})
    for axes, (measure, title) in zip(grid.flat, _PANELS.items(), strict=True):
        shown = table[table["measure"] == measure]
        for index, ((model, is_control), rows) in enumerate(shown.groupby(["model", "control"])):
            curve(axes, rows, "interaction", index, f"{model} (control)" if is_control else model)
        say_if_empty(axes, shown, "no whole round trip")
        axes.set(title=title, ylim=(-3, 103))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 4, 10]))
    for axes in grid[1]:
        axes.set_xlabel("Interaction")
    for axes in grid[:, 0]:
        axes.set_ylabel("Points")
    legend(figure)
    return figure
