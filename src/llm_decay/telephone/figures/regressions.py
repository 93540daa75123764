"""The line behind each attractor (the paper's Figure S2)."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, counts, legend, look
from llm_decay.telephone.figures.drawing import by_task, model_grid, tasks_of


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"A point is the mean of the chains from one starting text (n = {counts(table)}); the line is fitted to the "
        "chains themselves. The attractor is where it crosses the dashed line of no change."
    )
    title = "The last generation against the starting text"
    figure, grid = model_grid(table, title, note, "Starting text", sharex="col", sharey="col")
    for axes, _, cell in grid:
        ends = np.array([cell["first"].min(), cell["first"].max()])
        axes.plot(ends, ends, "--", color=GREY, linewidth=0.8)
        for index, task, rows in by_task(cell, tasks_of(table)):
            axes.plot(
                rows["first"], rows["last"], linestyle="", alpha=0.6, label=task, **look(index) | {"markersize": 3}
            )
            axes.plot(ends, rows["intercept"].iloc[0] + rows["slope"].iloc[0] * ends, color=look(index)["color"])
    legend(figure)
    return figure
