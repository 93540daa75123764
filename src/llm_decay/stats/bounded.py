"""The mean of values that have a least and a greatest possible value, such as scores."""

import math
from dataclasses import dataclass, replace
from typing import Self

from numpy.typing import ArrayLike
from scipy.special import expit, logit

from llm_decay.stats.estimate import Estimate
from llm_decay.stats.means import mean


@dataclass(frozen=True)
class BoundedEstimate(Estimate):
    """Its interval is a t interval for the log odds. Near a bound it leans away from it, as the values do."""

    least: float
    most: float

    def _log_odds(self) -> Estimate | None:
        span = self.most - self.least
        share = (self.value - self.least) / span
        if not 0 < share < 1:
            return None
        return Estimate(float(logit(share)), self.se / span / (share * (1 - share)), self.df, self.n)

    def _at_bound(self) -> bool:
        return self.n > 1 and self.value in (self.least, self.most)

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        if self._at_bound():
            # Clopper and Pearson's limit holds for any values between the bounds.
            reach = (self.most - self.least) * (1 - ((1 - level) / 2) ** (1 / self.n))
            return max(self.value - reach, self.least), min(self.value + reach, self.most)
        if (odds := self._log_odds()) is None:
            return super().interval(level)
        low, high = (self.least + (self.most - self.least) * float(expit(end)) for end in odds.interval(level))
        return low, high

    @property
    def p(self) -> float:
        if self._at_bound() and self.least < 0 < self.most:
            return min(2 * (1 - abs(self.value) / (self.most - self.least)) ** self.n, 1)
        if (odds := self._log_odds()) is None or not self.least < 0 < self.most:
            return super().p
        return odds.scaled(1, -math.log(-self.least / self.most)).p

    def scaled(self, factor: float, offset: float = 0) -> Self:
        least, most = sorted(offset + factor * bound for bound in (self.least, self.most))
        return replace(super().scaled(factor, offset), least=least, most=most)


def bounded_mean(values: ArrayLike, least: float, most: float) -> BoundedEstimate:
    found = BoundedEstimate(**vars(mean(values)), least=least, most=most)
    # Values that all lie at a bound have no spread. They get that of one more value, at the other bound.
    return replace(found, se=(most - least) / (found.n + 1)) if found._at_bound() else found
