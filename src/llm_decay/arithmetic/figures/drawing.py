"""What the study's figures share."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.run.hyperparameters import PLACES
from llm_decay.plotting.style import counts, curve, legend, look, panels

SHARES = (-0.03, 1.03)


def intervals(table: pd.DataFrame) -> str:
    """The note on a table of curves. A step that only one seed reached has an interval over items."""
    over = " or ".join(f"n = {counts(rows)} {unit}" for unit, rows in table.groupby("unit"))
    return f"95% intervals over {over}."


def digit_panels(table: pd.DataFrame, title: str) -> Figure:
    """A column for each arm: the error of each place, over its teacher-forced loss."""
    arms = table["arm"].unique()
    note = f"{intervals(table)} A guess at a digit below the thousands has error 0.9 and loss 2.30."
    figure, grid = panels(title, note, 2, len(arms), height=2.4, sharex="col", sharey="row")
    for (upper, lower), arm in zip(grid.T, arms, strict=True):
        for index, place in enumerate(PLACES):
            rows = table[(table["arm"] == arm) & (table["measure"] == place)]
            curve(upper, rows, "step", index, place)
            lower.plot(rows["step"], rows["loss"], markevery=max(1, len(rows) // 12), **look(index))
        upper.set(title=arm, ylim=SHARES)
        lower.set_xlabel("Step")
    grid[0, 0].set_ylabel("Error, free-running")
    grid[1, 0].set_ylabel("Loss, teacher-forced (nats)")
    legend(figure)
    return figure


def curve_panels(
    table: pd.DataFrame,
    title: str,
    remark: str,
    y: str,
    columns: Mapping[str, pd.Series],
    series: Sequence[str],
    **axis: Any,
) -> Figure:
    """A row for each arm. `columns` titles each panel and marks its rows; the column `series` names the curves."""
    arms = table["arm"].unique()
    figure, grid = panels(title, f"{intervals(table)} {remark}", len(arms), len(columns), sharex=True, sharey=True)
    for row, arm in zip(grid, arms, strict=True):
        row[0].set_ylabel(f"{arm}\n{y}")
        for axes, (name, chosen) in zip(row, columns.items(), strict=True):
            for label, rows in table[chosen & (table["arm"] == arm)].groupby("series"):
                curve(axes, rows, "step", series.index(label), label)
            axes.set(title=name, xlabel="Step", **axis)
    legend(figure)
    return figure
