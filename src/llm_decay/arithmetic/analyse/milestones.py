"""When each skill comes. One that does not come within the run is censored: it counts at the last step."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from llm_decay.arithmetic.run.hyperparameters import PLACES
from llm_decay.stats.grouping import per_group

RUN = ["arm", "group", "task", "format", "prompt", "optimiser", "layers", "seed"]
# In nats. A test of 2,000 sums measures a loss near chance to about 0.007.
STARTED_BY = 0.05
_MULTIPLICATION = {"place 0": "units", "leading": "leading", "second": "second", "middle": "middle"}


def _first(tests: pd.DataFrame, reached: pd.Series) -> dict[str, Any]:
    steps = tests.loc[reached, "step"]
    return {"step": steps.min() if len(steps) else tests["step"].max(), "learned": bool(len(steps))}


def _started(tests: pd.DataFrame) -> dict[str, Any]:
    below = tests["loss"] <= tests["chance"] - STARTED_BY
    return _first(tests, below & below.shift(-1, fill_value=False))


def _learned(tests: pd.DataFrame) -> dict[str, Any]:
    return _first(tests, tests["loss"] < tests["chance"] / 2)


def _right_on(percent: int, tests: pd.DataFrame) -> dict[str, Any]:
    return _first(tests, 100 * (tests["examples"] - tests["errors"]) >= percent * tests["examples"])


def learned_table(errors: pd.DataFrame) -> pd.DataFrame:
    """From the teacher-forced loss, against the digit's entropy. `learned` says whether the criterion was met."""
    places = errors["measure"].map(dict(zip(PLACES, PLACES, strict=True)) | _MULTIPLICATION)
    tests = errors.assign(place=places)[(errors["test"] == "test") & places.notna() & errors["chance"].notna()]
    tables = [
        per_group(tests.sort_values("step"), [*RUN, "place"], rule).assign(criterion=name)
        for name, rule in {"started": _started, "learned": _learned}.items()
    ]
    return pd.concat(tables, ignore_index=True)


def order_table(learned: pd.DataFrame) -> pd.DataFrame:
    """A row for each run and criterion, with each place's step, or none if it is censored."""
    rows = learned[learned["group"] == "order"]
    key = ["arm", "prompt", "optimiser", "layers", "seed", "criterion"]
    steps = rows.assign(at=rows["step"].where(rows["learned"])).pivot(index=key, columns="place", values="at")
    tens, units = (steps[place].fillna(np.inf) for place in ("tens", "units"))
    tens_first, units_first = (tens < units).astype(int), (units < tens).astype(int)
    outcome = steps[list(PLACES)].assign(
        tens_first=tens_first, units_first=units_first, tens_lead=tens_first - units_first
    )
    budget = rows.groupby(key)["budget"].max()
    return outcome.assign(budget=budget).reset_index().rename_axis(columns=None)


def reached_table(errors: pd.DataFrame) -> pd.DataFrame:
    """The first steps at which each subskill of sorting is right on 10% and on 90% of its test."""
    skills = errors[(errors["measure"] == "length") | errors["measure"].str.startswith("digit ")]
    tables = [
        per_group(skills, ["arm", "group", "seed", "measure"], partial(_right_on, level)).assign(level=level)
        for level in (10, 90)
    ]
    return pd.concat(tables, ignore_index=True).rename(columns={"measure": "skill"})
