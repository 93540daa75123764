"""Whether chains grow alike in meaning."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, counts, legend, panels
from llm_decay.telephone.figures.drawing import by_task, dodged, points, short, tasks_of


def draw(table: pd.DataFrame) -> Figure:
    note = (
        "Cosine similarity of sentence embeddings. Left: chains from different texts, last generation minus start; "
        "above 0 they have grown alike. Right: the slope of a pair's last similarity on its first.\n"
        f"95% jackknife intervals over n = {counts(table)} starting texts."
    )
    figure, grid = panels("Similarity between chains", note, 1, 2)
    models, tasks = sorted(set(table["model"])), tasks_of(table)
    for axes, value, title in zip(grid[0], ("estimate", "slope"), ("Gain in similarity", "Slope"), strict=True):
        axes.set(title=title, xlim=(-0.5, len(models) - 0.5), ylim=(-0.1, 0.5) if value == "estimate" else (-0.5, 1.5))
        axes.axhline(0, color=GREY, linewidth=0.8)
        for index, task, rows in by_task(table, tasks):
            points(axes, dodged(rows, "model", models, tasks.index(task), len(tasks)), rows, value, index, task)
        axes.set_xticks(
            range(len(models)), map(short, models), **{"rotation": 30, "ha": "right"} if len(models) > 3 else {}
        )
    legend(figure)
    return figure
