"""Whether one subskill of comparison gets worse while the others do not."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import RandomState
from scipy.optimize import isotonic_regression

from llm_decay.stats.jackknife import Floats

_RUN = ["arm", "seed"]
_DRAWS = 40


def runs_of(tests: pd.DataFrame) -> Iterator[tuple[Any, Any]]:
    """Each run, with its rows' positions as contrast sets by steps. `tests` is in the order of its steps."""
    sets = pd.factorize(tests["test"], sort=True)[0]
    for run, rows in tests.groupby(_RUN).indices.items():
        yield run, rows[np.argsort(sets[rows], kind="stable")].reshape(len(set(sets[rows])), -1)


def never_worse(errors: Floats) -> Floats:
    """For each set, the nearest curve that never rises."""
    return np.array([isotonic_regression(curve, increasing=False).x for curve in errors]).clip(0, 1)


def _largest(errors: Floats) -> Any:
    """The largest rise of a set's error from its lowest so far, minus any rise of the others over those steps."""
    lowest = np.minimum.accumulate(errors, axis=-1)
    since = np.maximum.accumulate(np.where(errors == lowest, np.arange(errors.shape[-1]), 0), axis=-1)
    others = (errors.sum(axis=-2, keepdims=True) - errors) / max(errors.shape[-2] - 1, 1)
    shared = (others - np.take_along_axis(others, since, axis=-1)).clip(min=0)
    return (errors - lowest - shared).max(axis=(-2, -1))


def own_setbacks_table(tests: pd.DataFrame) -> pd.DataFrame:
    """`sampling` is the mean largest rise of curves that never really rise, measured on as many examples."""
    errors, examples, found = tests["error"].to_numpy(), tests["examples"].to_numpy(dtype=int), []
    for run, rows in runs_of(tests):
        drawn = RandomState(0).binomial(examples[rows], never_worse(errors[rows]), (_DRAWS, *rows.shape))
        rise, sampling = _largest(errors[rows]), _largest(drawn / examples[rows]).mean()
        found.append((*run, rise, sampling, rise - sampling))
    return pd.DataFrame(found, columns=[*_RUN, "rise", "sampling", "excess"])
