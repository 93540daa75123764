"""The paper's attractor: the fixed point of the line that maps a chain's first value to its last."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from llm_decay.stats.estimate import Estimate
from llm_decay.stats.regression import clustered_slope


def fit_attractor(first: ArrayLike, last: ArrayLike, starts: ArrayLike) -> dict[str, Any]:
    """Fit last = intercept + slope * first over chains. `estimate` is the strength, 1 - slope.

    Chains from one starting text are not independent, so the interval is over texts.
    """
    x, y = np.asarray(first, dtype=float), np.asarray(last, dtype=float)
    both = ~(np.isnan(x) | np.isnan(y))
    slope = clustered_slope(x[both], y[both], np.asarray(starts)[both])
    position = math.nan
    if slope.n < 2:
        outcome = "too few texts"
    elif math.isnan(slope.value):
        outcome = "starts do not vary"
    elif abs(slope.value) >= 1:
        outcome = "no attractor"
    else:
        outcome = "attractor"
        position = (y[both].mean() - slope.value * x[both].mean()) / (1 - slope.value)
    strength = Estimate(1 - slope.value, slope.se, slope.df, slope.n)
    return {"outcome": outcome, "position": position, **strength.columns(), "chains": int(both.sum())}
