"""The estimates of a run: curves by step for the figures, and one number a seed for the claims."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from llm_decay.arithmetic.analyse.error_shapes import on_plateaus, phases_table, shapes_table
from llm_decay.arithmetic.analyse.milestones import RUN, learned_table, order_table, reached_table
from llm_decay.arithmetic.figures.figure_list import figures_of
from llm_decay.arithmetic.run.hyperparameters import PLACES
from llm_decay.core.tables import Tables
from llm_decay.models.statuses import status_shares
from llm_decay.stats.grouping import per_group
from llm_decay.stats.means import mean, rate

# The paper's mixing rates are means over this many of the last tests.
_LAST_TESTS = 10
# The paper picks a step by hand for each control. Here it is the first at which the mean error over the four
# places is down to this: after one digit is learned, and before the third.
_UNDER_WAY = 0.6


def analyse(rows: Tables) -> Tables:
    tables: Tables = {}
    if "arithmetic_runs" in rows:
        runs = rows["arithmetic_runs"].rename(columns={"steps": "budget"}).astype({"format": str})
        errors = rows["arithmetic_errors"].merge(runs[[*RUN, "budget", "randomised", "masked"]])
        errors = errors.assign(error=errors["errors"] / errors["examples"]).sort_values("step", kind="stable")
        tables |= _trained(errors, runs, rows)
        if "arithmetic_information" in rows:
            tables |= _information(rows["arithmetic_information"], errors)
    if "arithmetic_answers" in rows:
        tables |= _word_problems(rows["arithmetic_answers"])
    return {f"arithmetic_{name}": table for name, table in tables.items()}


def headline(estimates: Tables) -> pd.Series:
    found = []
    if (final := estimates.get("arithmetic_final")) is not None:
        shown = final[(final["test"] == "test") & final["measure"].isin([*PLACES, "all"])]
        found.append(shown.assign(quantity="error").groupby(["arm", "quantity", "measure"])["error"].mean())
    if (problems := estimates.get("arithmetic_word_problems")) is not None:
        found.append(problems.assign(quantity="accuracy").set_index(["model", "quantity", "clauses"])["estimate"])
    return pd.concat(found)


def _trained(errors: pd.DataFrame, runs: pd.DataFrame, rows: Tables) -> Tables:
    graded = errors[errors["examples"] > 0]
    learned = learned_table(graded)
    figures: dict[str, Callable[[], pd.DataFrame]] = {
        "digits": lambda: _curves(_places(graded, "main")),
        "error_shapes": lambda: shapes_table(on_plateaus(rows["arithmetic_histograms"])),
        "ablation": lambda: _ablation(graded),
        "controls": lambda: _controls(graded),
        "order": lambda: order_table(learned.merge(runs[["arm", "seed", "budget"]])),
        "order_losses": lambda: _places(graded, "order").query("measure != 'thousands'")[
            ["arm", "seed", "measure", "step", "loss"]
        ],
        "multiplication": lambda: _curves(graded.query("task == 'multiplication'")),
        "comparison": lambda: _curves(graded.query("task == 'comparison'")),
        "subskills": lambda: _subskills(reached_table(graded.query("group == 'main'"))),
        "mixing": lambda: _curves(_mixing(graded)),
        "shift": lambda: _curves(graded.query("group == 'main' and measure == 'misled'")),
        "uniform": lambda: _curves(graded.query("task == 'sorting' and measure == 'all'").pipe(_uniform_tests)),
    }
    tables = {name: figures[name]() for name in figures_of(zip(runs["group"], runs["task"], strict=True))}
    phases = phases_table(on_plateaus(rows["arithmetic_histograms"])) if "error_shapes" in tables else learned[:0]
    per_seed = per_seed_tables(graded) | {"learned": learned, "phases": phases}
    return tables | {name: table for name, table in per_seed.items() if len(table)}


def per_seed_tables(graded: pd.DataFrame) -> Tables:
    """Those that counts of errors are enough for."""
    final = graded.loc[graded["step"] == graded["budget"], [*RUN, "step", "test", "measure", "error", "loss"]]
    return {
        "final": final[~final["measure"].str.match(r"place |length ")],
        "reached": reached_table(graded),
        "setbacks": per_group(graded[graded["test"].str.startswith("only ")], ["arm", "seed"], _setback),
        "peaks": graded.query("measure == 'misled'").groupby(["arm", "seed", "test"], as_index=False)["error"].max(),
        "mixing_rates": per_group(_mixing(graded), ["arm", "seed", "test", "measure"], _late_rate),
        "scratchpads": _scratchpads(graded),
    }


def _places(graded: pd.DataFrame, *groups: str) -> pd.DataFrame:
    return graded[(graded["test"] == "test") & graded["measure"].isin(PLACES) & graded["group"].isin(groups)]


def _curves(graded: pd.DataFrame) -> pd.DataFrame:
    """There are thousands of points, so each one's counts are taken from an array."""
    points, counts = graded.groupby(["arm", "test", "measure", "step"]), graded[["errors", "examples"]].to_numpy(int)
    losses, rows = points["loss"].mean(), points.indices
    rates = pd.DataFrame([rate(*counts[rows[point]].T) for point in losses.index], losses.index)
    return rates.assign(loss=losses).reset_index()


def _ablation(graded: pd.DataFrame) -> pd.DataFrame:
    """The places that were left alone, beside the untouched arms of the same format."""
    ablated = _places(graded, "ablation")
    twins = _places(graded, "main").merge(ablated[["format"]].drop_duplicates())
    untouched = (ablated["measure"] != ablated["randomised"]) & (ablated["measure"] != ablated["masked"])
    return pd.concat([_curves(twins), _curves(ablated[untouched])], ignore_index=True)


def _controls(graded: pd.DataFrame) -> pd.DataFrame:
    places = _places(graded, "main", "control", "scratchpad")
    tests = places.groupby(["arm", "seed", "step", "budget"], as_index=False)["error"].mean()
    chosen = tests[(tests["error"] <= _UNDER_WAY) | (tests["step"] == tests["budget"])]
    at = chosen.groupby(["arm", "seed"], as_index=False)["step"].min()
    return per_group(
        places.merge(at),
        ["arm", "measure"],
        lambda seeds: rate(seeds["errors"].astype(int), seeds["examples"].astype(int)) | {"step": seeds["step"].mean()},
    )


def _scratchpads(graded: pd.DataFrame) -> pd.DataFrame:
    """Each arm with a scratchpad against the main arm of its format, at the last step at which both were tested."""
    whole = graded.query("task == 'addition' and test == 'test' and measure == 'all'")
    without = whole.loc[whole["group"] == "main", ["format", "seed", "step", "error"]]
    both = whole[whole["group"] == "scratchpad"].merge(
        without, on=["format", "seed", "step"], suffixes=("", "_without")
    )
    last = both.sort_values("step", kind="stable").groupby(["arm", "seed"]).tail(1)
    return last[["arm", "seed", "step", "error", "error_without"]].assign(gain=last["error_without"] - last["error"])


def _setback(tests: pd.DataFrame) -> dict[str, Any]:
    """The largest rise of any contrast set's error above its lowest so far."""
    rises = tests["error"] - tests.groupby("test")["error"].cummin()
    return {"rise": rises.max(), **tests.loc[rises.idxmax(), ["test", "step"]]}


def _subskills(reached: pd.DataFrame) -> pd.DataFrame:
    return per_group(
        reached,
        ["arm", "skill", "level"],
        lambda seeds: mean(seeds["step"]).columns() | {"censored": (~seeds["learned"]).sum()},
    )


def _mixing(graded: pd.DataFrame) -> pd.DataFrame:
    """Swaps, repeats, and the two together."""
    kinds = graded[(graded["group"] == "main") & graded["measure"].isin(["swap", "repeat"])]
    both = kinds.groupby(["arm", "seed", "test", "step", "examples"], as_index=False)[["errors", "error"]].sum()
    return pd.concat([kinds, both.assign(measure="mixing")], ignore_index=True)


def _late_rate(tests: pd.DataFrame) -> dict[str, Any]:
    late = tests.nlargest(_LAST_TESTS, "step")["error"]
    return {"rate": late.mean(), "deviation": late.std()}


def _uniform_tests(graded: pd.DataFrame) -> pd.DataFrame:
    return graded[graded["test"].isin(["test", "digit 4", "one of each length"])]


def _information(information: pd.DataFrame, errors: pd.DataFrame) -> Tables:
    key = ["arm", "seed", "step"]
    accuracy = errors.query("test == 'test'")[[*key, "measure", "error"]].rename(columns={"measure": "place"})
    rows = information.merge(accuracy).merge(errors.query("test == 'train'")[[*key, "loss"]], how="left")

    def tracking(tests: pd.DataFrame) -> dict[str, Any]:
        varies = tests["value"].nunique() > 1 and tests["error"].nunique() > 1
        return {"correlation": -tests["value"].corr(tests["error"]) if varies else None}

    return {
        "mutual_information": per_group(
            rows,
            ["arm", "place", "given", "step"],
            lambda seeds: mean(seeds["value"]).columns() | dict(seeds[["data", "loss"]].mean()),
        ),
        "tracking": per_group(rows, ["arm", "seed", "place", "given"], tracking),
    }


def _word_problems(answers: pd.DataFrame) -> Tables:
    def summary(replies: pd.DataFrame) -> dict[str, Any]:
        graded = replies["correct"].dropna()
        found = (
            rate([int(graded.sum())], [len(graded)])
            if len(graded)
            else dict.fromkeys(["estimate", "low", "high"]) | {"n": 0}
        )
        slips = {name: (replies["outcome"] == name).mean() for name in ("dropped", "repeated", "other", "no number")}
        finished = replies.loc[replies["status"] != "cut off", "correct"].mean()
        return found | {"without_cut_off": finished, "cut_off": (replies["status"] == "cut off").mean()} | slips

    return {
        "word_problems": per_group(answers, ["model", "clauses"], summary),
        "statuses": status_shares(answers, ["model", "clauses"]),
    }
