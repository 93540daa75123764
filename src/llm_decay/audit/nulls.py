"""The nulls that suit any study, and the choice of a test's null.

These act on each unit's contrast, which is the same as acting on its rows: no rule comes between the two.
A test whose table comes from a rule that picks or fits needs a null of its study's own.
"""

import math
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.random import RandomState
from scipy import stats

from llm_decay.audit.claims import Fitted, Mean, Number, OverUnits, Survival, Test, Trend
from llm_decay.audit.contrasts import contrast, over_units, select, times_of, unit_values
from llm_decay.core.derived import Derived
from llm_decay.core.errors import UserError
from llm_decay.stats.crossed import crossed_mean
from llm_decay.stats.estimate import Estimate
from llm_decay.stats.means import mean
from llm_decay.stats.nulls import Hypothesis, Null, World, signs
from llm_decay.stats.regression import slopes
from llm_decay.stats.survival import restricted_difference
from llm_decay.studies import STUDIES

PERMUTED, FITTED = "permuted labels", "fitted noise"
# Fewer units have fewer ways to swap their labels than there are worlds.
FEWEST_TO_PERMUTE = 8


def _zero(test: Test) -> float:
    return -test.offset / test.factor


def _planted(test: Test) -> float:
    return 0 if isinstance(test, Number) or test.direction != "none" else test.threshold / test.factor


def _permuted(test: OverUnits, rows: pd.DataFrame) -> World:
    zero, truth = _zero(test), _zero(test) + _planted(test)
    if not isinstance(test, Trend):
        values = unit_values(test, rows) - zero
        return lambda random: mean(truth + values * signs(random, len(values)))
    keys = [key for key in (test.unit, test.within) if key]
    rows = rows.dropna(subset=[test.x, test.column, *keys]).sort_values(keys, kind="stable")
    x, y, lines = rows[test.x].to_numpy(), rows[test.column].to_numpy(), rows.groupby(keys).ngroup().to_numpy()
    units = pd.factorize(rows.drop_duplicates(keys)[test.unit])[0]

    def world(random: RandomState) -> Estimate:
        found = slopes(x[np.lexsort((random.random_sample(len(x)), lines))], y, lines)
        has = ~np.isnan(found)
        with np.errstate(invalid="ignore"):
            return mean(truth + np.bincount(units[has], found[has]) / np.bincount(units[has]))

    return world


def _fitted(test: OverUnits, rows: pd.DataFrame) -> World:
    values, truth = unit_values(test, rows), _zero(test) + _planted(test)
    return lambda random: mean(random.normal(truth, values.std(ddof=1), len(values)))


def _resampled_items(test: OverUnits, rows: pd.DataFrame) -> World:
    values, truth = unit_values(test, rows), _zero(test) + _planted(test)
    values = values[~np.isnan(values).all(axis=1)][:, ~np.isnan(values).all(axis=0)]
    found, centred = crossed_mean(values), values - np.nanmean(values, axis=1, keepdims=True)

    def world(random: RandomState) -> Estimate:
        drawn = centred[:, random.randint(found.items, size=found.items)]
        return over_units(test, truth + drawn + random.normal(0, math.sqrt(found.of_units()), (found.n, 1)))

    return world


def _thinned(test: Mean, rows: pd.DataFrame) -> World:
    assert test.bounds
    rows = rows.dropna(subset=[test.column, test.unit])
    values, units = rows[test.column].to_numpy(dtype=float), pd.factorize(rows[test.unit])[0]

    def by_unit(each: Any) -> Any:
        return np.bincount(units, each) / np.bincount(units)

    level, truth = by_unit(values).mean(), _zero(test) + _planted(test)
    bound = test.bounds[int(truth > level)]
    share = (truth - bound) / (level - bound)
    return lambda random: over_units(test, by_unit(np.where(random.random_sample(len(values)) < share, values, bound)))


def _one_distribution(test: Survival, rows: pd.DataFrame) -> World:
    sides = times_of(test, rows)
    time, event = (np.concatenate([getattr(side, part) for side in sides]) for part in ("time", "event"))
    grid = np.gcd.reduce(time.round().astype(int)) or 1
    logs = np.log(time.clip(min=grid))
    # Rounded, so that the optimiser's last digits move no draw across a test.
    centre, spread = np.round(stats.norm.fit(stats.CensoredData(logs[event], right=logs[~event])), 2)
    budget = time[~event].max() if not event.all() else math.inf

    def world(random: RandomState) -> Estimate:
        drawn = []
        for side, later in zip(sides, (_zero(test) + _planted(test), 0), strict=True):
            came = grid * np.ceil((random.lognormal(centre, spread, len(side.time)) + later) / grid)
            drawn.append(side._replace(time=came.clip(max=budget), event=came <= budget))
        return restricted_difference(*drawn)

    return world


class _Common(NamedTuple):
    meaning: str
    suits: Callable[[Any], bool]
    worlds: Callable[[Any, pd.DataFrame], World]


def _is_plain(test: Test) -> bool:
    return isinstance(test, OverUnits) and not test.item and not getattr(test, "bounds", None)


# A test that names no null gets the first that suits it.
_COMMON = {
    PERMUTED: _Common("the conditions' labels are permuted within each unit", _is_plain, _permuted),
    FITTED: _Common("each unit's contrast is normal noise with the spread that was seen", _is_plain, _fitted),
    "resampled items": _Common(
        "the effect is taken out, the items are drawn again with replacement, and each unit adds its fitted noise",
        lambda test: isinstance(test, OverUnits) and bool(test.item),
        _resampled_items,
    ),
    "thinned rows": _Common(
        "rows are set to their bound at random, so many that the true mean is the one tested against",
        lambda test: isinstance(test, Mean) and bool(test.bounds),
        _thinned,
    ),
    "one distribution": _Common(
        "both sides draw their times from one log-normal, fitted to all runs, and are censored as the runs were",
        lambda test: isinstance(test, Survival),
        _one_distribution,
    ),
}


def _own(study: str) -> dict[str, Null]:
    module = STUDIES[study].nulls
    return import_module(module).NULLS if module else {}


def name_of(study: str, test: Test, units: float = math.inf) -> str | None:
    """The null of a test in a run of so many units. None if it names none and no common one suits it."""
    suitable = [name for name, null in _COMMON.items() if null.suits(test)]
    name = test.null_model or next(iter(suitable), None)
    suitable += [name for name, null in _own(study).items() if test.table in null.tables]
    if name and name not in suitable:
        choices = (
            f"Choose from: {', '.join(suitable)}." if suitable else "None does yet: docs/claims.md says how to add one."
        )
        raise UserError(
            f"In config/claims/{study}.yaml, the null '{name}' does not suit a {test.contrast} test of {test.table}. "
            + choices
        )
    return FITTED if name == PERMUTED and units < FEWEST_TO_PERMUTE else name


def meaning_of(study: str, name: str) -> str:
    return (_COMMON.get(name) or _own(study)[name]).meaning


def wrong_verdicts(study: str, name: str) -> set[str]:
    """Those that a world must not earn."""
    if name not in _COMMON and _own(study)[name].paper_is_right:
        return {"differs"}
    return {"replicated", "smaller", "reversed", "matches"}


def worlds_of(study: str, name: str, test: Test, tables: Derived) -> World:
    """Floors are left out. They can only take verdicts away, so no rate is too low for that."""
    if name in _COMMON:
        world = _COMMON[name].worlds(test, select(tables[test.table], test.where))
    else:
        planted = _planted(test) + (_zero(test) if isinstance(test, Fitted) else 0)
        world = _own(study)[name].worlds(Hypothesis(tables, test.table, test.where, planted, partial(contrast, test)))
    return lambda random: world(random).scaled(test.factor, test.offset)
