"""Which comes first, the tens or the units? Every run of the crossed design."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.figures.drawing import finish
from llm_decay.arithmetic.figures.marks import name_rows
from llm_decay.arithmetic.figures.wording import STEP, cell_name, seeds_of
from llm_decay.arithmetic.run.hyperparameters import PLACES
from llm_decay.core.plurals import counted
from llm_decay.plotting.style import look, panels


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"Each thin line is one run of reversed sums ({seeds_of(table)}); all are shown, so there are no intervals. "
        "A digit is started once its loss is 0.05 nats under a guess's, and learned at half of a guess's. An open mark "
        "in the grey band did not get there by the last step. The counts are of runs with the tens first, with the "
        "units first, and with neither or a tie. A padded prompt has three digits in each operand, and no plus signs."
    )
    cells = table.sort_values(["layers", "optimiser", "prompt"], ascending=[False, True, False]).drop_duplicates("arm")
    arms, height = list(cells["arm"]), max(0.5, 0.075 * min(12, table["seed"].nunique()) + 0.2)
    title = _point(table[table["criterion"] == "learned"])
    figure, grid = panels(title, note, 1, 2, height=0.8 + height * len(arms), sharex=True, sharey=True)
    for axes, criterion in zip(grid[0], ("started", "learned"), strict=True):
        _runs(axes, table[table["criterion"] == criterion], arms)
        name_rows(axes, [cell_name(*cell) for cell in cells[["prompt", "optimiser", "layers"]].to_numpy()])
        axes.set(title=f"when {criterion}", xlabel=STEP)
    return finish(figure)


def _point(runs: pd.DataFrame) -> str:
    neither = (runs["tens"].isna() & runs["units"].isna()).sum()
    if neither == len(runs):
        return f"Neither the tens nor the units are learned in {counted(len(runs), 'run')}"
    return (
        f"Of {counted(len(runs), 'run')}, {neither} learn neither the tens nor the units, "
        f"{runs['units_first'].sum()} the units first and {runs['tens_first'].sum()} the tens first"
    )


def _runs(axes: Any, rows: pd.DataFrame, arms: list[str]) -> None:
    seeds, budget = rows.groupby("arm")["seed"], rows["budget"].max()
    y = rows["arm"].map(arms.index) + 0.85 * ((seeds.rank() - 0.5) / seeds.transform("size") - 0.5)
    axes.hlines(y, 0, rows["budget"], "#E0E0E0", linewidth=0.5)
    axes.axvspan(1.03 * budget, 1.21 * budget, color="#EEEEEE", linewidth=0)
    for index, place in enumerate(PLACES[1:], start=1):
        axes.plot(rows[place], y, linestyle="", label=place, **look(index))
        never = y[rows[place].isna()]
        style = look(index) | {"linestyle": "", "fillstyle": "none", "markeredgewidth": 0.7, "markersize": 3.5}
        axes.plot([budget * (1.02 + 0.05 * index)] * len(never), never, **style)
    for arm, runs in rows.groupby("arm"):
        tens, units = runs["tens_first"].sum(), runs["units_first"].sum()
        tally = f"tens {tens}\nunits {units}\nneither {len(runs) - tens - units}"
        axes.text(1.23 * budget, arms.index(str(arm)), tally, va="center", fontsize=7.5)
    ticks = sorted({0, budget // 2, budget})
    axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    axes.set_xlim(-0.02 * budget, 1.5 * budget)
