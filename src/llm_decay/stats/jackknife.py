"""The jackknife, for statistics that are built from sums over independent units."""

import math

import numpy as np
from numpy.typing import NDArray

from llm_decay.stats.estimate import Estimate

Floats = NDArray[np.float64]


def replicate_sums(terms: Floats) -> Floats:
    """Sums along the last axis: first over all units, then without each in turn.

    Nothing is subtracted, so a unit that dwarfs the others leaves no rounding behind when it is left out.
    """
    none = np.zeros((*terms.shape[:-1], 1))
    before = np.concatenate([none, terms.cumsum(axis=-1)], axis=-1)
    after = np.concatenate([terms[..., ::-1].cumsum(axis=-1)[..., ::-1], none], axis=-1)
    return np.concatenate([before[..., -1:], before[..., :-1] + after[..., 1:]], axis=-1)


def jackknife(replicates: Floats, used: NDArray[np.bool_] | None = None) -> Estimate:
    """`replicates` is a statistic of all units, then without each. `used` marks the units that it rests on."""
    whole, others = float(replicates[0]), replicates[1:] if used is None else replicates[1:][used]
    if (n := len(others)) < 3:
        return Estimate(whole, math.nan, math.nan, n)
    return Estimate(whole, math.sqrt((n - 1) / n * ((others - whole) ** 2).sum()), n - 1, n)
