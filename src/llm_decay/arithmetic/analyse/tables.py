"""Tables that claims read, made on demand from a run's rows."""

import pandas as pd

from llm_decay.arithmetic.analyse import error_sizes, setbacks, tracking
from llm_decay.core.derived import Derived


def _tests(tables: Derived, column: str, start: str) -> pd.DataFrame:
    errors = tables["arithmetic_errors"]
    tests = errors[errors[column].str.startswith(start) & (errors["examples"] > 0)]
    if tests.empty:
        raise KeyError(start)
    return tests.assign(error=tests["errors"] / tests["examples"]).sort_values("step", kind="stable")


def _held_out_peaks(tables: Derived) -> pd.DataFrame:
    """Each seed's share of misled lists, at the test where the other seeds' is highest. Its own peak is part luck."""
    shares = tables["arithmetic_misled"].pivot(index=["arm", "test", "seed"], columns="step", values="error")
    sets = shares.groupby(["arm", "test"])
    others = ((sets.transform("sum") - shares) / (sets.transform("count") - 1)).dropna(how="all")
    steps = others.idxmax(axis=1).rename("step").reset_index()
    return steps.merge(tables["arithmetic_misled"][[*steps, "error"]])


def _races(tables: Derived) -> pd.DataFrame:
    """Whether either of the tens and the units came first in each run of the order study."""
    order = tables["arithmetic_order"]
    return order.assign(decided=order["tens_first"] + order["units_first"])


def _accuracies(tables: Derived) -> pd.DataFrame:
    """Of whole answers at the last test."""
    final = tables["arithmetic_final"].query("test == 'test' and measure == 'all'")
    return final.assign(accuracy=1 - final["error"])


def _scratchpad_progress(tables: Derived) -> pd.DataFrame:
    """Whether a twentieth of the sums or more are right, with the scratchpad or without."""
    pairs = tables["arithmetic_scratchpads"]
    return pairs.assign(solves_some=pairs[["error", "error_without"]].min(axis=1) <= 0.95)


def _subskill_errors(tables: Derived) -> pd.DataFrame:
    """At the steps at which every contrast set of a run was tested."""
    tests = _tests(tables, "test", "only ")
    sets = tests.groupby(["arm", "seed"])["test"].transform("nunique")
    return tests[tests.groupby(["arm", "seed", "step"])["test"].transform("size") == sets]


TABLES = {
    "arithmetic_accuracies": _accuracies,
    "arithmetic_scratchpad_progress": _scratchpad_progress,
    "arithmetic_races": _races,
    "arithmetic_misled": lambda tables: _tests(tables, "measure", "misled"),
    "arithmetic_held_out_peaks": _held_out_peaks,
    "arithmetic_subskill_errors": _subskill_errors,
    "arithmetic_own_setbacks": lambda tables: setbacks.own_setbacks_table(tables["arithmetic_subskill_errors"]),
    "arithmetic_error_sizes": lambda tables: error_sizes.sizes_table(
        tables["arithmetic_histograms"], tables["arithmetic_learned"]
    ),
    "arithmetic_jumps": lambda tables: error_sizes.jumps_table(tables["arithmetic_error_sizes"]),
    "arithmetic_curves": lambda tables: tracking.curves_table(
        tables["arithmetic_information"], tables["arithmetic_errors"]
    ),
    "arithmetic_changes": lambda tables: tracking.changes_table(tables["arithmetic_curves"]),
}
