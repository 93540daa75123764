"""An early fit's attractor against the last generation (the paper's Figure S8)."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, counts, legend, panels
from llm_decay.telephone.figures.drawing import LABELS, by_task, dodged, limits, points, short, tasks_of
from llm_decay.telephone.score.properties import properties_in


def draw(table: pd.DataFrame) -> Figure:
    early = int(table["generation"].iloc[0])
    note = (
        "Grey bars are the last generation's mean, plus and minus one deviation. Coloured points are the attractor "
        f"fitted at generation {early}, with 95% jackknife intervals over n = {counts(table)} starting texts.\n"
        f"Crosses are the plain mean of generation {early}. The attractor is the closer of the two in "
        f"{table['beats_early_mean'].sum()} of {len(table)} cells."
    )
    names = properties_in(table["property"])
    figure, grid = panels(f"Does generation {early} foresee the last?", note, 1, len(names), height=3.6)
    models, tasks = sorted(set(table["model"])), tasks_of(table)
    for axes, name in zip(grid[0], names, strict=True):
        cells = table[table["property"] == name]
        axes.set(title=LABELS[name], xlim=(-0.5, len(models) - 0.5))
        axes.set_ylim(limits(cells[["last_mean", "early_mean"]].stack(), name))
        for index, task, rows in by_task(cells, tasks):
            x = dodged(rows, "model", models, tasks.index(task), len(tasks))
            last, deviation = rows["last_mean"], rows["last_deviation"]
            axes.vlines(x, last - deviation, last + deviation, "#DDDDDD", linewidth=7, zorder=1)
            axes.plot(x, last, "_", color="black", markersize=8, label="last mean")
            axes.plot(x, rows["early_mean"], "x", color=GREY, markersize=5, label="early mean")
            points(axes, x, rows, "position", index, task)
        axes.set_xticks(range(len(models)), map(short, models), rotation=30, ha="right")
    legend(figure)
    return figure
