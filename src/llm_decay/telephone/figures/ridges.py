"""The distribution of each property by generation (the paper's Figure 2)."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import counts, legend, look
from llm_decay.telephone.figures.drawing import by_task, model_grid, tasks_of


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"Histograms of n = {counts(table)} chains; each row of them is one generation, and its tallest bin fills it. "
        "Difficulty and length end at their 99th percentile, and the last bin takes what lies beyond."
    )
    figure, grid = model_grid(table, "Distributions along a chain", note, "", height=2.5, sharex="col")
    generations = sorted(set(table["generation"]))
    for axes, _, cell in grid:
        tallest = cell.groupby("generation")["share"].max()
        for index, task, rows in by_task(cell, tasks_of(table)):
            colour = look(index)["color"]
            for generation, bins in rows.groupby("generation"):
                floor = generations.index(generation)
                x = bins[["from", "from", "to", "to"]].to_numpy().ravel()
                y = floor - np.outer(0.9 * bins["share"] / tallest[generation], [0, 1, 1, 0]).ravel()
                axes.fill(x, y, facecolor=(colour, 0.25), edgecolor=colour, linewidth=0.5, label=task)
        axes.set(ylim=(len(generations) - 0.8, -1))
        axes.set_yticks(range(len(generations)), generations)
        if model := axes.get_ylabel():
            axes.set_ylabel(f"{model}\nGeneration")
    legend(figure)
    return figure
