"""How much of the starting text's meaning is left at each generation."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from llm_decay.plotting.style import counts, curve, legend, panels
from llm_decay.telephone.figures.drawing import by_task, short, tasks_of

_SHOWN = {"main": "all starting texts", "long": "longer chains"}


def draw(table: pd.DataFrame) -> Figure:
    table = table[table["experiment"].isin(_SHOWN)]
    models, shown = sorted(set(table["model"])), [name for name in _SHOWN if name in set(table["experiment"])]
    note = f"Cosine similarity to the starting text, with 95% t intervals over n = {counts(table)} starting texts."
    figure, grid = panels("Meaning kept along a chain", note, len(models), len(shown), sharey=True)
    for (model, experiment), cell in table.groupby(["model", "experiment"]):
        axes = grid[models.index(model), shown.index(experiment)]
        for index, task, rows in by_task(cell, tasks_of(table)):
            curve(axes, rows, "generation", index, task)
        axes.set(title=f"{short(model)}: {_SHOWN[experiment]}", xlabel="Generation", ylim=(-0.1, 1.03))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    for axes in grid[:, 0]:
        axes.set_ylabel("Similarity")
    legend(figure)
    return figure
