"""Does a generation differ from the first? The paper's KS test, and one that respects chains and starting texts."""

import math
import warnings
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from llm_decay.stats.effects import adjust
from llm_decay.stats.jackknife import Floats
from llm_decay.telephone.analyse.cells import Cell

PERMUTATIONS = 1999


def ks_table(cells: Iterable[Cell]) -> pd.DataFrame:
    """`p_corrected` is Benjamini and Hochberg's, over all cells of one generation."""
    table = pd.DataFrame(
        cell.brief | {"generation": generation} | ks_tests(cell.values[:, 1], cell.values[:, generation], cell.starts)
        for cell in cells
        for generation in range(1, cell.last + 1)
    )
    return table.assign(p_corrected=table.groupby("generation")["p_permuted"].transform(adjust, method="fdr_bh"))


def ks_tests(early: Floats, late: Floats, starts: Any) -> dict[str, float]:
    """`p` treats the samples as independent. `p_permuted` swaps the two generations for whole starting texts."""
    both = ~(np.isnan(early) | np.isnan(late))
    early, late = early[both], late[both]
    names, text = np.unique(starts[both], return_inverse=True)
    if not len(names):
        return {"statistic": math.nan, "p": math.nan, "p_permuted": math.nan, "n": 0}
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        # For nearly equal samples SciPy gives up on the exact p, and says so.
        plain = stats.ks_2samp(early, late)
    # Each text's share of the gap between the two distribution functions. Whole numbers, so sums are exact.
    values, rank = np.unique([*early, *late], return_inverse=True)
    steps = np.zeros((len(names), len(values)), dtype=np.float32)
    np.add.at(steps, (np.tile(text, 2), rank), np.repeat([1, -1], len(early)))
    gaps = steps.cumsum(axis=1)
    as_large = np.abs(_signs(len(names)) @ gaps).max(axis=1) >= np.abs(gaps.sum(axis=0)).max()
    permuted = (1 + as_large.sum()) / (1 + PERMUTATIONS)
    return {"statistic": plain.statistic, "p": plain.pvalue, "p_permuted": permuted, "n": len(names)}


@cache
def _signs(texts: int) -> Any:
    # NumPy keeps this generator's stream fixed, and `verify` must draw the same signs.
    return np.random.RandomState(0).choice(np.array([-1, 1], dtype=np.float32), (PERMUTATIONS, texts))
