"""Forgetting the start, against shuffled chains, apart from the narrowing of the spread."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, counts, legend, panels
from llm_decay.telephone.figures.drawing import LABELS, STRENGTHS, by_task, dodged, points, short, tasks_of
from llm_decay.telephone.score.properties import properties_in


def draw(table: pd.DataFrame) -> Figure:
    note = (
        "Above: strength, over a grey bar for the middle 95% of what the same outputs score when the starting "
        "texts are permuted. Inside the bar, a chain shows no memory of its start.\n"
        "Below: the last generation's deviation over the starting texts'. Under 1, chains have come closer together. "
        f"95% jackknife intervals over n = {counts(table)} texts; an open triangle is off the panel."
    )
    names = properties_in(table["property"])
    figure, grid = panels("Forgetting is not converging", note, 2, len(names), height=2.7, sharex=True, sharey="row")
    models, tasks = sorted(set(table["model"])), tasks_of(table)
    logs = table.assign(**{name: np.log10(table[name]) for name in ("spread", "spread_low", "spread_high")})
    for (upper, lower), name in zip(grid.T, names, strict=True):
        upper.set(title=LABELS[name], ylim=STRENGTHS)
        lower.set(ylim=(-2.1, 1.1), xlim=(-0.5, len(models) - 0.5))
        for index, task, rows in by_task(logs[logs["property"] == name], tasks):
            x = dodged(rows, "model", models, tasks.index(task), len(tasks))
            upper.vlines(x, rows["shuffled_low"], rows["shuffled_high"], "#CCCCCC", linewidth=6, label="shuffled")
            points(upper, x, rows, "estimate", index, task)
            points(lower, x, rows, "spread", index, task)
        lower.axhline(0, color=GREY, linewidth=0.8)
        lower.set_yticks([-2, -1, 0, 1], ["0.01", "0.1", "1", "10"])
        lower.set_xticks(range(len(models)), map(short, models), rotation=30, ha="right")
    grid[0, 0].set_ylabel("Strength")
    grid[1, 0].set_ylabel("Spread, last over first")
    legend(figure)
    return figure
