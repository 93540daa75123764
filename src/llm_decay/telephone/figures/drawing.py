"""What the study's figures share."""

import re
from collections.abc import Iterator
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from llm_decay.plotting.style import GREY, counts, legend, look, panels, whiskers
from llm_decay.telephone.score.properties import PROPERTIES, properties_in

LABELS = {name: name.capitalize() for name in PROPERTIES} | {
    "toxicity": "Toxicity (Detoxify)",
    "positivity": "Positivity (VADER)",
    "difficulty": "Difficulty (Gunning fog)",
    "length": "Length (characters)",
}
RANGES: dict[str, Any] = dict.fromkeys(PROPERTIES, (None, None))
RANGES |= {"toxicity": (0, 1), "positivity": (-1, 1), "difficulty": (0, None), "length": (0, None)}
STRENGTHS = (-0.5, 1.75)
_TASKS = ("rephrase", "inspiration", "continue")


def short(name: str) -> str:
    return re.sub(r"Meta-|-Instruct|-v0\.\d|-turbo-\d+", "", name)


def tasks_of(table: pd.DataFrame) -> list[str]:
    """The paper's tasks from the least free to the most, then any others."""
    present = set(table["task"])
    return [*(task for task in _TASKS if task in present), *sorted(present - set(_TASKS))]


def by_task(rows: pd.DataFrame, tasks: list[str]) -> Iterator[tuple[int, str, pd.DataFrame]]:
    """Each task's rows, after the index of its colour, which is the same in every figure for the paper's three."""
    order = [*_TASKS, *(task for task in tasks if task not in _TASKS)]
    return ((order.index(task), task, rows[rows["task"] == task]) for task in tasks if (rows["task"] == task).any())


def model_grid(
    table: pd.DataFrame, title: str, note: str, x: str, height: float = 2.0, **shared: Any
) -> tuple[Figure, list[tuple[Any, str, pd.DataFrame]]]:
    """A row of panels for each model and a column for each property: each panel with its property and its rows."""
    models, names = sorted(set(table["model"])), properties_in(table["property"])
    figure, grid = panels(title, note, len(models), len(names), max(height, 3 / len(models)), **shared)
    found: list[tuple[Any, str, pd.DataFrame]] = []
    for row, model in zip(grid, models, strict=True):
        row[0].set_ylabel(short(model))
        for axes, name in zip(row, names, strict=True):
            axes.set(title=LABELS[name] if model == models[0] else "", xlabel=x if model == models[-1] else "")
            if x == "Generation":
                axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
            found.append((axes, name, table[(table["model"] == model) & (table["property"] == name)]))
    return figure, found


def dodged(rows: pd.DataFrame, column: str, levels: list[str], series: int, of: int) -> pd.Series:
    """Places on an axis of `levels`, moved aside so that several series fit."""
    return rows[column].map(levels.index).astype(float) + 0.6 * ((series + 0.5) / of - 0.5)


def points(axes: Any, x: pd.Series, rows: pd.DataFrame, value: str, index: int, label: str) -> None:
    """Values with their intervals, inside limits that are already set. A triangle on the edge marks one beyond them."""
    names = ("low", "high") if value == "estimate" else (f"{value}_low", f"{value}_high")
    bottom, top = axes.get_ylim()
    axes.errorbar(
        x, rows[value], yerr=whiskers(rows, value, *names), linestyle="", linewidth=1, label=label, **look(index)
    )
    for edge, outside, arrow in ((bottom, rows[value] < bottom, "v"), (top, rows[value] > top, "^")):
        if outside.any():
            axes.plot(
                x[outside], [edge] * outside.sum(), arrow, color=look(index)["color"], fillstyle="none", clip_on=False
            )


def limits(values: pd.Series, name: str) -> tuple[float, float]:
    """Room for the values that lie on the property's scale, and some of their intervals."""
    inside = values.dropna().clip(*RANGES[name])
    low, high = (inside.min(), inside.max()) if len(inside) else (0, 1)
    margin = 0.3 * (high - low or abs(high) or 1)
    return low - margin, high + margin


def attractor_panels(table: pd.DataFrame, title: str, groups: list[str], x: str, remark: str = "") -> Figure:
    """Strength above position, for each property. The column `group` places a row among `groups`."""
    note = (
        f"{remark}Strength is 1 - slope: 0 keeps the start, 1 forgets it. 95% jackknife intervals over "
        f"n = {counts(table)} starting texts may run off a panel; an open triangle marks a value that does.\n"
        "A position is an extrapolation: it can lie outside its scale, and there is none for a slope of 1 or more."
    )
    names = properties_in(table["property"])
    figure, grid = panels(title, note, 2, len(names), height=2.7, sharex=True)
    tasks = tasks_of(table)
    for (upper, lower), name in zip(grid.T, names, strict=True):
        cells = table[table["property"] == name]
        upper.set(title=LABELS[name], ylim=STRENGTHS)
        lower.set(ylim=limits(cells["position"], name), xlim=(-0.5, len(groups) - 0.5), xlabel=x)
        for index, task, rows in by_task(cells, tasks):
            places = dodged(rows, "group", groups, tasks.index(task), len(tasks))
            points(upper, places, rows, "estimate", index, task)
            points(lower, places, rows, "position", index, task)
        for level in (0, 1):
            upper.axhline(level, color=GREY, linewidth=0.8)
        slant: dict[str, Any] = {"rotation": 30, "ha": "right"} if sum(map(len, groups)) > 24 else {}
        lower.set_xticks(range(len(groups)), groups, **slant)
    grid[0, 0].set_ylabel("Strength")
    grid[1, 0].set_ylabel("Position")
    legend(figure)
    return figure


def arms_panels(table: pd.DataFrame, title: str, names: pd.Series, x: str, remark: str = "") -> Figure:
    """A side experiment, with `names` for its rows, which are in order. Several models are told apart by name."""
    models = table["model"].map(short)
    groups = names if models.nunique() == 1 else models + ": " + names
    ordered = table.assign(group=groups).sort_values("model", kind="stable")
    title = f"{title}: {models.iloc[0]}" if models.nunique() == 1 else title
    return attractor_panels(ordered, title, list(ordered["group"].unique()), x, remark)
