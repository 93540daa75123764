"""Slopes, trends, and contrasts in an additive model."""

import math

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from llm_decay.stats.estimate import Estimate
from llm_decay.stats.means import mean


def slope(x: ArrayLike, y: ArrayLike) -> float:
    """Least squares. NaN if x does not vary."""
    xs, ys = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    if len(xs) < 2 or np.ptp(xs) == 0:
        return math.nan
    centred = xs - xs.mean()
    return float(centred @ (ys - ys.mean()) / (centred @ centred))


def slopes(x: ArrayLike, y: ArrayLike, groups: NDArray[np.intp]) -> NDArray[np.float64]:
    """`slope` for each group, where groups are numbered from 0."""
    xs, ys = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    with np.errstate(all="ignore"):
        dx, dy = (values - (np.bincount(groups, values) / np.bincount(groups))[groups] for values in (xs, ys))
        squares = np.bincount(groups, dx * dx)
        # Equal values can miss their own mean by a rounding error.
        return np.where(squares > 1e-24 * np.bincount(groups, xs * xs), np.bincount(groups, dx * dy) / squares, np.nan)


def clustered_slope(x: ArrayLike, y: ArrayLike, clusters: ArrayLike) -> Estimate:
    """The pooled slope, with the jackknife's error over clusters, which holds up when clusters are few."""
    xs, ys, groups = np.asarray(x, dtype=float), np.asarray(y, dtype=float), np.asarray(clusters)
    names = np.unique(groups)
    pooled, n = slope(xs, ys), len(names)
    if n < 3:
        return Estimate(pooled, math.nan, math.nan, n)
    without_one = np.array([slope(xs[groups != name], ys[groups != name]) for name in names])
    return Estimate(pooled, math.sqrt((n - 1) / n * ((without_one - pooled) ** 2).sum()), n - 1, n)


def trend(x: ArrayLike, y: ArrayLike, units: ArrayLike) -> Estimate:
    """The mean over units of each unit's own slope of y on x."""
    rows = pd.DataFrame({"x": np.asarray(x), "y": np.asarray(y), "unit": np.asarray(units)}).dropna()
    return mean(slopes(rows["x"], rows["y"], rows.groupby("unit").ngroup().to_numpy()))


def additive_contrast(
    cells: pd.DataFrame, outcome: str, factors: list[str], factor: str, plus: str, minus: str
) -> Estimate:
    """The effect of level `plus` minus that of level `minus`, in outcome ~ the sum of the factors' effects."""
    from statsmodels.regression.linear_model import OLS

    design = pd.get_dummies(cells[factors], prefix_sep="=", drop_first=True, dtype=float).assign(constant=1.0)
    weights = (design.columns == f"{factor}={plus}").astype(float) - (design.columns == f"{factor}={minus}")
    if not {plus, minus} <= set(cells[factor]):
        raise ValueError(f"{factor} lacks the level {plus} or {minus}")
    fit = OLS(cells[outcome].to_numpy(), design.to_numpy()).fit()
    test = fit.t_test(weights)
    return Estimate(test.effect.item(), test.sd.item(), fit.df_resid, len(cells))
