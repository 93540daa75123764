"""Do two chains from one starting text end alike?"""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, counts, legend
from llm_decay.telephone.figures.drawing import by_task, model_grid, points, tasks_of


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"Intraclass correlation of the last generation, with 95% t intervals over n = {counts(table)} starting texts. "
        "At 0, where a chain ends is noise. At 1, each text has an end of its own."
    )
    figure, grid = model_grid(table, "A text's own end, or noise?", note, "", sharey=True)
    tasks = tasks_of(table)
    for axes, _, cell in grid:
        axes.set(ylim=(-0.6, 1.6), xlim=(-0.5, len(tasks) - 0.5), xticks=[])
        axes.axhline(0, color=GREY, linewidth=0.8)
        for index, task, rows in by_task(cell, tasks):
            points(axes, rows["task"].map(tasks.index), rows, "estimate", index, task)
    legend(figure)
    return figure
