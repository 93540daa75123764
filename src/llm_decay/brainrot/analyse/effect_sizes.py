"""Junk against control as Hedges' g, by the formula that gives the paper's figure and by the textbook's."""

import math
from typing import Any

import pandas as pd

from llm_decay.stats.effects import hedges_g, paired_hedges_g
from llm_decay.stats.means import paired

# The paper calls an effect non-trivial above this.
BAR = 0.3
# With three pairs the paper's correction is 0, and with two it is 4.
FEWEST_PAIRS = 4


def effect(junk: pd.Series, control: pd.Series) -> dict[str, Any]:
    """The mean difference over two or more pairs, with its t interval in the measure's units and in those of g."""
    difference = paired(junk, control)
    g = g_low = g_high = math.nan
    if difference.n >= FEWEST_PAIRS and difference.se > 0:
        g = paired_hedges_g(junk, control)
        g_low, g_high = (end * g_per_t(difference.n) / difference.se for end in difference.interval())
    sizes = {"g_paired": g, "g_low": g_low, "g_high": g_high, "g_textbook": hedges_g(junk, control)}
    return difference.columns() | {"p": difference.p} | sizes


def g_per_t(n: int) -> float:
    """The paper's g is the paired t statistic times this."""
    return (1 - 3 / (4 * n - 9)) / math.sqrt(n)
