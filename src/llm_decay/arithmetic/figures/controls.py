"""Error per digit part-way through training, for larger, pretrained and other models, and for scratchpads."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.analyse.paper_values import logged_accuracy
from llm_decay.arithmetic.analyse.summaries import GUESS_ERROR, rows_of, seed_mean, single_runs
from llm_decay.arithmetic.figures.drawing import SHARES, finish, intervals, rows_of_panels
from llm_decay.arithmetic.figures.marks import in_percent, level, name_rows, paper_logs, run_lines, step_ticks
from llm_decay.arithmetic.figures.wording import STEP, arm_name, whose_model, with_interval
from llm_decay.arithmetic.run.hyperparameters import PLACES
from llm_decay.core.plurals import counted
from llm_decay.plotting.style import NO_OTHERS, SINGLE, Others, look, whiskers


def draw(table: pd.DataFrame, others: Others = NO_OTHERS) -> Figure:
    arms = sorted(set(table["arm"]), key=lambda arm: (arm not in ("plain", "reversed"), "scratchpad" in arm, arm))
    note = (
        "Each run is read at its first test with a mean error of 60% or less, or else at its last; a label has the "
        f"mean of that step. Whiskers are {intervals(table)} A difference is clear where two do not overlap. "
        "In the order taught in school, the units would have the fewest errors."
    )
    setups = rows_of(others, "runs", table["arm"])
    whole = single_runs(others, table.assign(test="test", measure="all"))
    if setups is None or whole is None or not (setups["group"] == "scratchpad").any():
        figure, grid = rows_of_panels(_point(table), note, [(1, 0.7 + 0.48 * len(arms))])
    else:
        note += f" {_about_scratchpads(others, setups[setups['group'] == 'scratchpad'])}"
        figure, grid = rows_of_panels(_point(table), note, [(1, 0.7 + 0.48 * len(arms)), (1, 2.2)])
        _scratchpads(grid[1][0], whole, setups, others)
    _digits(grid[0][0], table, arms)
    return finish(figure)


def _point(table: pd.DataFrame) -> str:
    hundreds, units = (table[table["measure"] == place].set_index("arm") for place in ("hundreds", "units"))
    leading, school = (int(one["high"].lt(two["low"]).sum()) for one, two in [(hundreds, units), (units, hundreds)])
    setups = counted(len(units), "set-up")
    if not leading + school:
        return f"The hundreds and the units show no clear difference in any of {setups}"
    return f"The hundreds clearly lead the units in {leading} of {setups}, and trail in {school or 'none'}"


def _digits(axes: Any, table: pd.DataFrame, arms: list[str]) -> None:
    for index, place in enumerate(PLACES):
        rows = table[table["measure"] == place]
        y = rows["arm"].map(arms.index) + 0.2 * (index - 1.5)
        axes.errorbar(rows["estimate"], y, xerr=whiskers(rows), linestyle="", linewidth=1, label=place, **look(index))
    steps = table.groupby("arm")["step"].first()
    name_rows(axes, [f"{arm_name(arm)}\nstep {steps[arm]:,.0f}" for arm in arms])
    level(axes, GUESS_ERROR, "a guess at a lower digit", upright=True)
    axes.set(title="errors part-way through training", xlabel="Digit wrong (% of sums)", xlim=SHARES)
    in_percent(axes.xaxis)


def _about_scratchpads(others: Others, scratchpads: pd.DataFrame) -> str:
    said = ["In (b), each line is one run."]
    if (gains := rows_of(others, "scratchpads", scratchpads["arm"])) is not None:
        said += [
            f"After equal steps, the gain from a {arm_name(arm)} is "
            f"{with_interval(seed_mean(rows, 'gain'), 100, unit=' points')}, over n = {counted(len(rows), 'seed')}."
            for arm, rows in gains.groupby("arm")
        ]
    return " ".join(said + [whose_model(others, scratchpads["arm"])] * bool(logged_accuracy(others, "D+A")))


def _scratchpads(axes: Any, whole: pd.DataFrame, setups: pd.DataFrame, others: Others) -> None:
    scratchpads = setups[setups["group"] == "scratchpad"]
    twins = setups[(setups["group"] == "main") & setups["format"].isin(scratchpads["format"])]
    logs = logged_accuracy(others, "D+A")
    last = max([scratchpads["steps"].max(), *(log["step"].max() for log in logs)])
    runs = whole[whole["step"] <= last].assign(accuracy=1 - whole["error"]).sort_values("step")
    for _, run in runs[runs["arm"].isin(twins["arm"])].groupby(["arm", "seed"]):
        axes.plot(run["step"], run["accuracy"], label="ours, no scratchpad", **SINGLE | {"color": "#999999"})
    for index, arm in enumerate(scratchpads["arm"].unique(), start=len(PLACES)):
        run_lines(axes, runs[runs["arm"] == arm], "accuracy", index, f"ours, {arm_name(arm)}")
    paper_logs(axes, logs, "paper's model, with column sums")
    axes.set(title="whole sums, with a scratchpad", xlabel=STEP, ylabel="Sums right (%)", ylim=(-0.04, 1.05))
    in_percent(axes.yaxis)
    step_ticks(axes, 6)
