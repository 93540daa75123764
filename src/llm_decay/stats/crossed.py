"""A mean over units that all meet the same items, such as seeds and questions. Both were sampled."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq
from scipy.special import stdtrit

from llm_decay.stats.estimate import Estimate
from llm_decay.stats.means import mean

_LEAST_P = 1e-30


@dataclass(frozen=True)
class CrossedEstimate(Estimate):
    """Its interval is Banerjee's: the units' t interval and the items', added in squares.

    Satterthwaite's degrees of freedom would cover too little with three seeds, and could narrow the units' interval.
    """

    items: int
    # Variances: of the units' means, of what an item adds in every unit, and of what is left in one value.
    of_means: float
    of_items: float
    of_residuals: float
    # The greatest size that one value can have, or 0 if that is not known.
    reach: float

    def _half(self, alpha: float) -> float:
        parts = (self.of_means / self.n, self.n), (_from_items(self.of_items, self.items, self.reach), self.items)
        return math.sqrt(sum(variance * stdtrit(count - 1, alpha / 2) ** 2 for variance, count in parts))

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        half = self._half(1 - level) if self.se > 0 else self.se
        return self.value - half, self.value + half

    @property
    def p(self) -> float:
        if not self.se > 0:
            return math.nan
        if self._half(_LEAST_P) <= abs(self.value):
            return _LEAST_P
        if self._half(1) >= abs(self.value):
            return 1
        return math.exp(brentq(lambda log: self._half(math.exp(log)) - abs(self.value), math.log(_LEAST_P), 0))

    def scaled(self, factor: float, offset: float = 0) -> Self:
        variances = {name: factor**2 * getattr(self, name) for name in ("of_means", "of_items", "of_residuals")}
        return replace(super().scaled(factor, offset), reach=abs(factor) * self.reach, **variances)

    def of_units(self, inflation: Any = 1) -> Any:
        """The variance of what a unit adds to every item, if that of the units' means is so many times as large."""
        return np.maximum(inflation * self.of_means - self.of_residuals / self.items, 0)

    def se_with(self, units: int, items: int, inflation: Any = 1) -> Any:
        """The standard error of a run of another size."""
        of_means = self.of_units(inflation) + self.of_residuals / items
        return np.sqrt(of_means / units + _from_items(self.of_items, items, self.reach))


def _from_items(variance: float, items: int, reach: float) -> float:
    """As in Bonett and Price's interval for paired shares, two more items count, one at each extreme.

    Without them, a difference that no item shows would look exactly known.
    """
    return variance / items + 2 * (reach / (items + 2)) ** 2


def crossed_mean(values: ArrayLike, reach: float = 0) -> CrossedEstimate:
    """`values` is units by items, with NaN where one is missing."""
    table = np.asarray(values, dtype=float)
    present = ~np.isnan(table)
    table = table[present.any(axis=1)][:, present.any(axis=0)]
    means, items = np.nanmean(table, axis=1), table.shape[1]
    units = mean(means)
    if units.n < 2 or items < 2:
        return CrossedEstimate(units.value, math.nan, math.nan, units.n, items, math.nan, math.nan, math.nan, reach)
    centred, counts = np.nan_to_num(table - means[:, None]), (~np.isnan(table)).sum(axis=0)
    squares, pairs = float((centred**2).sum()), int((counts * (counts - 1)).sum())
    # What two units' values of one item have in common.
    shared = (float((centred.sum(axis=0) ** 2).sum()) - squares) / pairs * items / (items - 1) if pairs else 0
    of_items = max(shared, 0)
    of_residuals = max(squares / max(counts.sum() - units.n, 1) - of_items, 0)
    se, of_means = math.sqrt(units.se**2 + _from_items(of_items, items, reach)), units.se**2 * units.n
    return CrossedEstimate(units.value, se, units.df, units.n, items, of_means, of_items, of_residuals, reach)
