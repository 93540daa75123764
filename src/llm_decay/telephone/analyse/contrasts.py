"""Comparisons across cells. Cells share their starting texts, so each text leaves all of them at once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from llm_decay.stats.estimate import Estimate
from llm_decay.stats.jackknife import Floats, jackknife, replicate_sums
from llm_decay.telephone.analyse.attractors import DESCRIBED, VERSIONS, Fits
from llm_decay.telephone.score.properties import PROPERTIES, properties_in

_STRATA = ("model", "task", "property")
# A contrast: its name, the cells that it draws on, the column that tells its sides apart, and each side's weight.
Contrast = tuple[str, pd.DataFrame, str, Mapping[Any, float]]


def contrasts_table(fits: Fits) -> pd.DataFrame:
    found = []
    values = cache(partial(quantity_of, fits))
    for version, quantity, scope, (name, cells, factor, weights) in wanted(fits):
        estimate, used = contrast_of(fits, values(quantity, version), cells, factor, weights)
        labels = {"version": version, "quantity": quantity, "contrast": name, "scope": scope, "factor": factor}
        found.append(labels | estimate.columns() | {"cells": used})
    return pd.DataFrame(found)


def quantity_of(fits: Fits, quantity: str, version: str = DESCRIBED) -> Floats:
    match quantity:
        case "strength":
            return fits.strength(VERSIONS[version].release_rules)
        case "position":
            return fits.position(VERSIONS[version].release_rules)
        case "spread":
            return fits.spread
        case "value":
            return fits.last - fits.first
    return squared_shift(fits)


def squared_shift(fits: Fits) -> Floats:
    """The square of the mean change from first to last, over the mean of their variances.

    A mean's square is too large by the noise of that mean. This is the mean product of two different texts' changes.
    """
    _, first, last = fits.by_text[:3]
    texts, total, squares = (replicate_sums(fits.used * (last - first) ** power) for power in (0, 1, 2))
    with np.errstate(all="ignore"):
        shift = (total**2 - squares) / (texts * (texts - 1)) / ((fits.first_deviation**2 + fits.last_deviation**2) / 2)
    return np.where(np.isfinite(shift), shift, np.nan)


def contrast_of(
    fits: Fits, values: Floats, cells: pd.DataFrame, factor: str, weights: Mapping[Any, float]
) -> tuple[Estimate, int]:
    """The weighted sum over a factor's levels, averaged over the other factors, and how many cells entered."""
    strata = complete_strata(cells, factor, weights, values)
    return over_strata(fits, values, strata, weights), strata.size


def over_strata(fits: Fits, values: Floats, strata: Any, weights: Mapping[Any, float]) -> Estimate:
    sums = (values[strata] * np.array(list(weights.values()))[:, None]).sum(axis=1)
    replicates = sums.mean(axis=0) if len(sums) else np.full(values.shape[1], np.nan)
    return jackknife(replicates, fits.used[strata.ravel()].any(axis=0))


def level_pairs(cells: pd.DataFrame, factor: str) -> Iterator[tuple[str, str]]:
    """Each pair of a factor's levels, in the order in which all tables subtract them."""
    present = set(cells[factor])
    levels = properties_in(present) if factor == "property" else sorted(present, reverse=True)
    return combinations(levels, 2)


def complete_strata(cells: pd.DataFrame, factor: str, weights: Mapping[Any, float], values: Floats) -> Any:
    """A row of cells for each model, task and property that has a value on every side. Others would tilt the mean."""
    sides: dict[tuple[Any, ...], dict[Any, int]] = defaultdict(dict)
    keys = zip(*(cells[name] for name in _STRATA if name != factor), strict=True)
    for cell, key, level in zip(cells.index, keys, cells[factor], strict=True):
        if np.isfinite(values[cell, 0]):
            sides[key][level] = cell
    complete = [[found[level] for level in weights] for found in sides.values() if weights.keys() <= found.keys()]
    return np.array(complete, dtype=int).reshape(-1, len(weights))


def wanted(fits: Fits) -> Iterator[tuple[str, str, str, Contrast]]:
    """The version, quantity, scope and contrast of each row of the table."""
    for version in VERSIONS:
        for scope, within in _scopes(fits.select(version)):
            main = within[within["experiment"] == "main"]
            factors = _STRATA if scope == "all" else ()
            for contrast in [_mean(main), *_pairs(main, factors), *_experiments(within)]:
                yield version, "strength", scope, contrast
            if scope in PROPERTIES and version in (DESCRIBED, "as released"):
                for contrast in [_mean(main), *_pairs(main, ("model", "task")), *_experiments(within)]:
                    yield version, "position", scope, contrast
    yield from ((DESCRIBED, *entry) for entry in _along_chains(fits))


def _along_chains(fits: Fits) -> Iterator[tuple[str, str, Contrast]]:
    last = fits.cells["generation"].max()
    ends = pd.concat(fits.select(DESCRIBED, at).assign(generation=at) for at in {1, last})
    for scope, cells in _scopes(ends[ends["experiment"] == "main"]):
        final = cells[cells["generation"] == last]
        yield "spread", scope, _mean(final)
        if last > 1:
            gain = ("last generation - generation 1", cells, "generation", {last: 1, 1: -1})
            yield "strength", scope, gain
        if scope in PROPERTIES:
            yield "value", scope, ("last generation - start", *_mean(final)[1:])


def _scopes(cells: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    yield "all", cells
    yield from cells.groupby("property")
    # A task with the name of another scope would make two rows of one name.
    yield from ((task, rows) for task, rows in cells.groupby("task") if task not in ("all", *PROPERTIES))
    # The paper makes exceptions of these two.
    yield "all but continue", cells[cells["task"] != "continue"]
    yield "all but length", cells[cells["property"] != "length"]


def _mean(main: pd.DataFrame) -> Contrast:
    return "mean", main, "experiment", {"main": 1}


def _pairs(main: pd.DataFrame, factors: tuple[str, ...]) -> Iterator[Contrast]:
    for factor in factors:
        for plus, minus in level_pairs(main, factor):
            yield f"{plus} - {minus}", main, factor, {plus: 1, minus: -1}


def _experiments(cells: pd.DataFrame) -> Iterator[Contrast]:
    def beside_main(experiment: str) -> pd.DataFrame:
        return cells[cells["experiment"].isin(["main", experiment])]

    ran = set(cells["experiment"])
    if "temperature" in ran and (heated := beside_main("temperature"))["temperature"].nunique() > 1:
        yield "per unit of temperature", heated, "temperature", _slope_weights(heated["temperature"])
    if "base" in ran:
        yield "tuned - base", beside_main("base"), "experiment", {"main": 1, "base": -1}
    if "texts" in ran:
        yield "more texts - main", beside_main("texts"), "experiment", {"texts": 1, "main": -1}
    for arm in sorted(set(cells.loc[cells["experiment"] == "wording", "arm"])):
        yield f"wording {arm} - main", beside_main("wording"), "arm", {arm: 1, "main": -1}
    ladder = cells[cells["experiment"] == "freedom"]
    if ladder["arm"].nunique() > 1:
        ladder = ladder.assign(level=ladder["arm"].astype(int))
        yield "per level of freedom", ladder, "level", _slope_weights(ladder["level"])


def _slope_weights(column: pd.Series) -> dict[float, float]:
    """Weights under which the levels' values sum to their least-squares slope."""
    levels = np.unique(column)
    centred = levels - levels.mean()
    return dict(zip(levels, centred / (centred**2).sum(), strict=True))
