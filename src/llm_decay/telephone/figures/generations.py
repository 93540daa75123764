"""Each property by generation: a row per model, a line per task."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import counts, curve, legend
from llm_decay.telephone.figures.drawing import RANGES, by_task, model_grid, tasks_of


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"Means with 95% t intervals over n = {counts(table)} starting texts, cut to each scale's range. "
        "Generation 0 is the starting text."
    )
    figure, grid = model_grid(table, "How texts drift along a chain", note, "Generation", sharex=True, sharey="col")
    for axes, name, cell in grid:
        clipped = cell.assign(low=cell["low"].clip(*RANGES[name]), high=cell["high"].clip(*RANGES[name]))
        for index, task, rows in by_task(clipped, tasks_of(table)):
            curve(axes, rows, "generation", index, task)
    legend(figure)
    return figure
