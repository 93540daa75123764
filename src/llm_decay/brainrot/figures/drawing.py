"""What the study's figures share: a panel for each measure."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, counts, legend, look, panels, say_if_empty, whiskers


def measure_panels(
    table: pd.DataFrame, title: str, note: str, height: float = 2.3, **shared: Any
) -> tuple[Figure, list[tuple[Any, pd.DataFrame]]]:
    """The figure, and each measure's axes with its rows."""
    measures = [rows for _, rows in table.groupby(["group", "measure"])]
    columns = min(len(measures), 3 if len(measures) in (5, 6, 9) else 4)
    intervals = f"95% intervals over {counts(table)} {' or '.join(table['unit'].unique())}."
    figure, grid = panels(title, f"{intervals} {note}", -(-len(measures) // columns), columns, height, **shared)
    for axes in grid.flat[len(measures) :]:
        axes.set_visible(False)
    for axes, rows in zip(grid.flat, measures, strict=False):
        axes.set_title(f"{rows['measure'].iloc[0].replace('_', ' ')} ({rows['scale'].iloc[0]})")
        say_if_empty(axes, rows)
    return figure, list(zip(grid.flat, measures, strict=False))


def series_of(rows: pd.DataFrame, names: list[str], by: str) -> Iterator[tuple[float, pd.DataFrame, dict[str, Any]]]:
    """Each series' place beside the others, from -0.5 to 0.5, its rows, and how `errorbar` draws it."""
    for index, name in enumerate(names):
        if len(own := rows[rows[by] == name]):
            yield (index + 0.5) / len(names) - 0.5, own, {"label": name, "linewidth": 1.1, **look(index)}


def differences(table: pd.DataFrame, title: str, note: str) -> Figure:
    """A line for each value of `label`, in the table's order, with its difference from another arm."""
    labels, models = list(table["label"].unique()), list(table["model"].unique())
    figure, drawn = measure_panels(table, title, note, height=0.8 + 0.36 * len(labels), sharey=True)
    for axes, of_measure in drawn:
        axes.axvline(0, color=GREY, linewidth=0.8)
        for place, rows, style in series_of(of_measure, models, "model"):
            y = rows["label"].map(labels.index) + 0.6 * place
            axes.errorbar(rows["estimate"], y, xerr=whiskers(rows), linestyle="", **style)
        axes.set(yticks=range(len(labels)), yticklabels=labels, ylim=(len(labels) - 0.5, -0.5))
    figure.set_figwidth(figure.get_figwidth() + 1.5)
    legend(figure)
    return figure
