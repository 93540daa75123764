"""An estimate with its uncertainty."""

import math
from dataclasses import dataclass, replace
from typing import Self

from scipy.special import stdtr, stdtrit


@dataclass(frozen=True)
class Estimate:
    """`value` has a t distribution with `df` degrees of freedom. `se` is NaN where the data cannot give one."""

    value: float
    se: float
    df: float
    # The number of independent units.
    n: int

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        half = float(stdtrit(self.df, (1 + level) / 2)) * self.se
        return self.value - half, self.value + half

    @property
    def p(self) -> float:
        """Two-sided, against zero. NaN without a spread to test against."""
        if not self.se > 0:
            return math.nan
        return float(2 * stdtr(self.df, -abs(self.value) / self.se))

    def scaled(self, factor: float, offset: float = 0) -> Self:
        """The estimate of offset + factor * this quantity."""
        return replace(self, value=offset + factor * self.value, se=abs(factor) * self.se)

    def equivalent_to_zero(self, margin: float, level: float = 0.90) -> bool:
        """Two one-sided tests, by default at 5%: the interval lies inside (-margin, margin)."""
        low, high = self.interval(level)
        return -margin < low and high < margin

    def columns(self) -> dict[str, float]:
        low, high = self.interval()
        return {"estimate": self.value, "low": low, "high": high, "se": self.se, "df": self.df, "n": self.n}
