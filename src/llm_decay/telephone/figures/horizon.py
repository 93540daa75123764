"""Strength by the generation at which it is measured."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, counts, curve, legend
from llm_decay.telephone.figures.drawing import STRENGTHS, by_task, model_grid, tasks_of


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"1 - slope of each generation on the starting text, with 95% jackknife intervals over n = {counts(table)} "
        "starting texts. At generation 1 it shows what a single reply forgets."
    )
    figure, grid = model_grid(table, "Strength along a chain", note, "Generation", sharex=True, sharey=True)
    for axes, _, cell in grid:
        axes.set_ylim(STRENGTHS)
        axes.axhline(1, color=GREY, linewidth=0.8)
        for index, task, rows in by_task(cell, tasks_of(table)):
            curve(axes, rows, "generation", index, task)
    legend(figure)
    return figure
