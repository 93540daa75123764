"""The strength and position of each attractor."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, counts, legend, look, panels, whiskers
from llm_decay.telephone.properties import PROPERTIES

_SHOWN = (-1.0, 2.5)


def draw(table: pd.DataFrame) -> Figure:
    models, tasks = list(table["model"].unique()), list(table["task"].unique())
    note = (
        "Strength is 1 - slope: 0 keeps the start, 1 forgets it. "
        f"95% jackknife intervals over n = {counts(table)} starting texts; "
        "they may run off the panel, and an arrow marks a strength that does.\n"
        "A position is an extrapolation: it has no interval, can lie outside its scale, and may not exist."
    )
    figure, grid = panels("Attractors", note, 2, len(PROPERTIES), height=2.4, sharex=True)
    for (upper, lower), name in zip(grid.T, PROPERTIES, strict=True):
        for model, rows in table[table["property"] == name].groupby("model"):
            index = models.index(model)
            x = rows["task"].map(tasks.index) + 0.7 * ((index + 0.5) / len(models) - 0.5)
            upper.errorbar(
                x, rows["estimate"], yerr=whiskers(rows), linestyle="", capsize=2, label=model, **look(index)
            )
            for edge, outside, arrow in zip(
                _SHOWN, [rows["estimate"] < _SHOWN[0], rows["estimate"] > _SHOWN[1]], "v^", strict=True
            ):
                upper.scatter(
                    x[outside],
                    [edge] * outside.sum(),
                    marker=arrow,
                    color=look(index)["color"],
                    clip_on=False,
                )
            lower.plot(x, rows["position"], linestyle="", **look(index))
        upper.axhline(0, color=GREY, linewidth=0.8)
        upper.set(title=name, ylim=_SHOWN)
        lower.set_xticks(range(len(tasks)), tasks)
        lower.set_xlim(-0.5, len(tasks) - 0.5)
    grid[0, 0].set_ylabel("Strength")
    grid[1, 0].set_ylabel("Position")
    legend(figure)
    return figure
