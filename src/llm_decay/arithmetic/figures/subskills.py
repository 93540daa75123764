"""When each subskill of sorting reaches 10% and 90%."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.analyse.summaries import common_order, rows_of
from llm_decay.arithmetic.figures.drawing import MILESTONES, finish, rows_of_panels
from llm_decay.arithmetic.figures.marks import log_steps, mean_marks, milestones, name_rows
from llm_decay.arithmetic.figures.wording import arm_name, seeds_of
from llm_decay.core.plurals import counted
from llm_decay.plotting.style import NO_OTHERS, Others, counts

_SKILLS = {"length": "length"} | {
    f"digit {rank}": f"{name} digit" for rank, name in enumerate(["first", "second", "third", "fourth"], start=1)
}
_LEVELS = (10, 90)


def draw(table: pd.DataFrame, others: Others = NO_OTHERS) -> Figure:
    arms, runs = table["arm"].unique(), rows_of(others, "reached", table["arm"])
    note = (
        "The first test at which a subskill is right in all four numbers, on 10% and on 90% of its lists. "
        "Digits count from the left. "
    )
    if runs is None:
        title = _from_means(table[table["level"] == 90])
        note += (
            f"Means with 95% t intervals over n = {counts(table)} seeds. A seed that never gets there counts at its "
            "last step, which makes the mean a lower limit."
        )
    else:
        title = _from_runs(runs[runs["level"] == 90])
        note += f"{MILESTONES} All runs are shown ({seeds_of(runs)})."
    figure, grid = rows_of_panels(title, note, [(len(_LEVELS), 3.2)] * len(arms))
    for row, arm in zip(grid, arms, strict=True):
        for axes, level in zip(row, _LEVELS, strict=True):
            if runs is None:
                _means(axes, table[(table["arm"] == arm) & (table["level"] == level)], table["estimate"])
            else:
                own = runs[(runs["arm"] == arm) & (runs["level"] == level)]
                milestones(axes, own, "skill", _SKILLS, runs["step"], list(_SKILLS))
            axes.set_title(f"{f'{arm_name(arm)}: ' * (len(arms) > 1)}right on {level}% of lists")
    return finish(figure)


def _from_runs(runs: pd.DataFrame) -> str:
    order, sharing, total = common_order(runs, "skill", longest=1)
    if order:
        return (
            f"In {sharing} of {counted(total, 'run')}, {_name(order[0])} is the first subskill of sorting to reach 90%"
        )
    how = "is consistently the first to reach" if runs["learned"].any() else "reaches"
    return f"No subskill of sorting {how} 90% in {counted(total, 'run')}"


def _from_means(means: pd.DataFrame) -> str:
    ranked = means[means["arm"] == means["arm"].iloc[0]].sort_values("estimate")
    first = ranked.iloc[0]
    if not first["censored"] and (ranked["low"].iloc[1:] > first["high"]).all():
        return f"On average, {_name(first['skill'])} is the first subskill of sorting to reach 90%"
    return "No subskill of sorting is clearly the first to reach 90%"


def _name(skill: str) -> str:
    return skill if skill == "length" else f"the {_SKILLS[skill]}"


def _means(axes: Any, rows: pd.DataFrame, steps: pd.Series) -> None:
    means = rows.set_index("skill").loc[list(_SKILLS)]
    mean_marks(axes, means, range(len(means)))
    short = means["censored"]
    name_rows(axes, [name + f"\n({short[skill]} never)" * bool(short[skill]) for skill, name in _SKILLS.items()])
    log_steps(axes, steps)
