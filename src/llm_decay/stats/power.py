"""How many units give a verdict. docs/claims.md has the reasoning."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from scipy.special import chdtri, ndtr, stdtrit

from llm_decay.stats.crossed import CrossedEstimate
from llm_decay.stats.estimate import Estimate
from llm_decay.stats.jackknife import Floats

POWER = 0.8
FEWEST, MOST = 3, 100_000
_QUANTILES = (np.arange(40) + 0.5) / 40


def _variance_ratios(df: float) -> Floats:
    """Equally likely values of a sample's variance over the true one."""
    return np.asarray(chdtri(df, _QUANTILES) / df)


@dataclass(frozen=True)
class Plan:
    """A run to come, judged by the spread of a pilot."""

    pilot: Estimate
    smallest_effect: float
    # With the claim's direction positive. None stands for whichever is hardest to decide.
    effect: float | None = None
    level: float = 0.95
    # For a claim of no effect.
    equivalence: bool = False
    # How many times the pilot's items each unit meets.
    more_items: int = 1
    # False where the estimate is a lower limit, so that no verdict can rest on its upper end being low.
    rules_out: bool = True

    def chance(self, units: int) -> float:
        """Of any verdict but `inconclusive`. A small pilot's spread may be far too low, and this allows for it."""
        inflation = 1 / _variance_ratios(self.pilot.n - 1)[:, None]
        if isinstance(self.pilot, CrossedEstimate):
            se = self.pilot.se_with(units, self.more_items * self.pilot.items, inflation)
        else:
            se = self.pilot.se * np.sqrt(inflation * self.pilot.n / units)
        se = np.maximum(se, 1e-12 * self.smallest_effect)
        half = stdtrit(units - 1, (1 + self.level) / 2) * se * np.sqrt(_variance_ratios(units - 1))
        least = self.smallest_effect

        def between(low: Floats, high: Floats, effect: float) -> float:
            return float((ndtr((high - effect) / se) - ndtr((low - effect) / se)).clip(min=0).mean())

        if self.equivalence:
            effect = self.effect or 0
            return between(half - least, least - half, effect) + 1 - between(-least - half, least + half, effect)
        effect = least / 2 if self.effect is None else self.effect
        if not self.rules_out:
            return 1 - between(-half, np.maximum(half, least - half), effect)
        return 1 - between(least - half, half, effect)

    def units(self) -> int | None:
        """The fewest that give an 80% chance, or None if no run of any likely size would."""
        sizes = range(FEWEST, MOST + 1)
        at = bisect_left(sizes, True, key=lambda units: self.chance(units) >= POWER)
        return sizes[at] if at < len(sizes) else None
