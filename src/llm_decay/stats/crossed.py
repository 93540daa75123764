"""A mean over units that all meet the same items, such as seeds and questions. Both were sampled."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from llm_decay.stats.estimate import Estimate
from llm_decay.stats.means import mean


@dataclass(frozen=True)
class CrossedEstimate(Estimate):
    items: int
    # Variances: of the units' means, of what an item adds in every unit, and of what is left in one value.
    of_means: float
    of_items: float
    of_residuals: float
    # The greatest size that one value can have, or 0 if that is not known.
    reach: float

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
    """`values` is units by items, with NaN where one is missing. The degrees of freedom are Satterthwaite's."""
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
    parts = units.se**2, _from_items(of_items, items, reach)
    spread = parts[0] ** 2 / (units.n - 1) + parts[1] ** 2 / (items - 1)
    df = sum(parts) ** 2 / spread if spread else units.df
    se = math.sqrt(sum(parts))
    return CrossedEstimate(units.value, se, df, units.n, items, parts[0] * units.n, of_items, of_residuals, reach)
