"""Means and differences. The unit is whatever was drawn independently: a seed, a text, a document."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from llm_decay.stats.estimate import Estimate


def mean(values: ArrayLike) -> Estimate:
    """A t interval over units. Missing values are left out."""
    present = np.asarray(values, dtype=float)
    present = present[~np.isnan(present)]
    n = len(present)
    se = float(present.std(ddof=1)) / math.sqrt(n) if n > 1 else math.nan
    return Estimate(float(present.mean()) if n else math.nan, se, n - 1 if n > 1 else math.nan, n)


def paired(first: ArrayLike, second: ArrayLike) -> Estimate:
    """The mean of first minus second, over the units that have both."""
    return mean(np.asarray(first, dtype=float) - np.asarray(second, dtype=float))


def clustered_mean(values: ArrayLike, clusters: ArrayLike) -> Estimate:
    """Each cluster counts once, however many rows it has."""
    return mean(pd.Series(np.asarray(values, dtype=float)).groupby(np.asarray(clusters)).mean())


def proportion(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays inside 0 to 1 and keeps a width at both ends."""
    low, high = stats.binomtest(successes, trials).proportion_ci(method="wilson")
    return float(low), float(high)


def rate(successes: ArrayLike, trials: ArrayLike) -> dict[str, Any]:
    """A share with its interval, from counts per seed: over the seeds if there are several, else over the items."""
    hits, totals = np.asarray(successes), np.asarray(trials)
    over_seeds = mean(hits / totals)
    if len(totals) > 1:
        low, high = np.clip(over_seeds.interval(), 0, 1)
        return {"estimate": over_seeds.value, "low": low, "high": high, "n": len(totals), "unit": "seeds"}
    low, high = proportion(int(hits[0]), int(totals[0]))
    return {"estimate": over_seeds.value, "low": low, "high": high, "n": int(totals[0]), "unit": "items"}
