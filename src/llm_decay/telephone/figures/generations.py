"""Each property by generation: a row per model, a line per task."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from llm_decay.plotting.style import counts, curve, legend, panels

_LABELS = {
    "toxicity": "Toxicity (Detoxify)",
    "positivity": "Positivity (VADER)",
    "difficulty": "Difficulty (Gunning fog)",
    "length": "Length (characters)",
}
_RANGES = {"toxicity": (0, 1), "positivity": (-1, 1), "difficulty": (0, None), "length": (0, None)}


def draw(table: pd.DataFrame) -> Figure:
    models, tasks = table["model"].unique(), list(table["task"].unique())
    note = (
        f"Means with 95% t intervals over n = {counts(table)} starting texts, cut to each scale's range. "
        "Generation 0 is the starting text."
    )
    figure, grid = panels("How texts drift along a chain", note, len(models), len(_LABELS), sharex=True, sharey="col")
    for row, model in zip(grid, models, strict=True):
        for axes, (name, label) in zip(row, _LABELS.items(), strict=True):
            cell = table[(table["model"] == model) & (table["property"] == name)]
            cell = cell.assign(low=cell["low"].clip(*_RANGES[name]), high=cell["high"].clip(*_RANGES[name]))
            for task, rows in cell.groupby("task"):
                curve(axes, rows, "generation", tasks.index(task), task)
            axes.set(title=label, xlabel="Generation")
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        row[0].set_ylabel(model)
    legend(figure)
    return figure
