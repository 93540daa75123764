"""Standardised effect sizes, and correction for many tests."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats


def hedges_g(treated: ArrayLike, control: ArrayLike) -> float:
    """The textbook form: the difference of means over the pooled standard deviation, corrected for small samples."""
    a, b = np.asarray(treated, dtype=float), np.asarray(control, dtype=float)
    df = len(a) + len(b) - 2
    pooled = math.sqrt(((len(a) - 1) * a.var(ddof=1) + (len(b) - 1) * b.var(ddof=1)) / df)
    return (1 - 3 / (4 * df - 1)) * float(a.mean() - b.mean()) / pooled if pooled else math.nan


def paired_hedges_g(treated: ArrayLike, control: ArrayLike) -> float:
    """The mean difference over the deviation of the differences, times 1 - 3/(4n - 9) for n pairs.

    This is the form that gives the points of the Brain Rot paper's Figure 3.
    """
    differences = np.asarray(treated, dtype=float) - np.asarray(control, dtype=float)
    spread = float(differences.std(ddof=1))
    return (1 - 3 / (4 * len(differences) - 9)) * float(differences.mean()) / spread if spread else math.nan


def adjust(p: ArrayLike, method: Literal["holm", "fdr_bh"] = "holm") -> NDArray[np.float64]:
    """P-values corrected for their number: Holm's family-wise rate, or Benjamini and Hochberg's. NaN stays NaN."""
    adjusted = np.array(p, dtype=float)
    rising = np.argsort(adjusted)[: (~np.isnan(adjusted)).sum()]
    if method == "holm":
        # statsmodels' version collects all garbage at each call, which took a tenth of `verify`.
        adjusted[rising] = np.maximum.accumulate(adjusted[rising] * np.arange(len(rising), 0, -1)).clip(max=1)
    else:
        adjusted[rising] = stats.false_discovery_control(adjusted[rising])
    return adjusted
