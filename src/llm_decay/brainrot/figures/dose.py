"""Score by junk ratio, one panel per task."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import counts, legend, look, panels, whiskers

_BASE_AT = -35


def draw(table: pd.DataFrame) -> Figure:
    tasks, models = table["task"].unique(), list(table["model"].unique())
    note = (
        f"95% intervals over {table['unit'].iloc[0]}. The base arm has instruction tuning and no pre-training on posts."
    )
    figure, grid = panels("Score after training on junk", note, 1, len(tasks), sharey=True)
    percents = sorted(table["junk_percent"].dropna().unique())
    for axes, task in zip(grid[0], tasks, strict=True):
        of_task = table[table["task"] == task]
        for (model, arm), rows in of_task.groupby(["model", "arm"]):
            index = models.index(model)
            x = rows["junk_percent"].fillna(_BASE_AT) + 2.5 * (index - (len(models) - 1) / 2)
            label = model if arm == "trained" else None
            axes.errorbar(x, rows["estimate"], yerr=whiskers(rows), capsize=3, label=label, **look(index))
        axes.set_xticks([_BASE_AT, *percents], ["base", *(f"{percent:.0f}" for percent in percents)])
        axes.set(
            title=f"{task} (n = {counts(of_task)})",
            xlabel="Junk, % of tokens",
            xlim=(-50, 112),
            ylim=(-0.03, 1.03),
        )
    grid[0, 0].set_ylabel("Share right")
    legend(figure)
    return figure
