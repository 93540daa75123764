"""P-values of each generation against the first (the paper's Figure 3), beside sound ones."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, counts, legend, look
from llm_decay.telephone.figures.drawing import by_task, model_grid, tasks_of


def draw(table: pd.DataFrame) -> Figure:
    note = (
        "Dotted: the paper's two-sample KS test, which takes chains as independent. Solid: the same statistic "
        f"with whole starting texts permuted (n = {counts(table)}), and corrected over all cells of a generation.\n"
        "The grey line is 0.05. Values are drawn no lower than 0.0001."
    )
    title = "Does a generation differ from the first? P-values"
    figure, grid = model_grid(table, title, note, "Generation", sharex=True, sharey=True)
    for axes, _, cell in grid:
        axes.set(ylim=(6e-5, 1.6), yscale="log")
        axes.set_yticks([1e-4, 1e-2, 1], ["0.0001", "0.01", "1"])
        axes.minorticks_off()
        axes.axhline(0.05, color=GREY, linewidth=0.8)
        for index, task, rows in by_task(cell, tasks_of(table)):
            axes.plot(rows["generation"], rows["p"].clip(1e-4), ":", color=look(index)["color"], linewidth=1)
            every = max(1, len(rows) // 8)
            axes.plot(
                rows["generation"],
                rows["p_corrected"].clip(1e-4),
                linewidth=1.2,
                label=task,
                markevery=every,
                **look(index),
            )
    legend(figure)
    return figure
