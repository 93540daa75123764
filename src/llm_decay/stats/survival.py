"""Times to an event, where a run may end before the event comes."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from llm_decay.stats.estimate import Estimate
from llm_decay.stats.jackknife import Floats, jackknife


class Times(NamedTuple):
    """For each run: when the event came or the run ended, whether it came, and the run's independent unit."""

    time: Floats
    event: NDArray[np.bool_]
    unit: NDArray[Any]

    def where(self, kept: NDArray[np.bool_]) -> "Times":
        return Times(self.time[kept], self.event[kept], self.unit[kept])

    def curve(self) -> tuple[Floats, Floats]:
        """Kaplan and Meier's: the times at which it steps, and the share still waiting after each."""
        with np.errstate(all="ignore"):
            waiting = stats.ecdf(stats.CensoredData(self.time[self.event], right=self.time[~self.event])).sf
        return waiting.quantiles, waiting.probabilities


@dataclass(frozen=True)
class CensoredEstimate(Estimate):
    runs: int
    # How many of them ended before their event.
    censored: int
    # Whether the event came in more than half of the runs on at least one side.
    has_median: bool


def restricted_mean(times: Times, horizon: float) -> float:
    """The mean time spent waiting up to `horizon`: the area under the curve."""
    steps, waiting = times.curve()
    return float(np.diff([0, *steps.clip(max=horizon), horizon]) @ [1, *waiting])


def restricted_difference(plus: Times, minus: Times) -> CensoredEstimate:
    """The difference of restricted means, as far as both curves are known, with the jackknife's error over units."""
    units = np.intersect1d(plus.unit, minus.unit)
    sides = [side.where(np.isin(side.unit, units)) for side in (plus, minus)]
    if not len(units):
        return CensoredEstimate(np.nan, np.nan, np.nan, 0, 0, 0, False)
    ends = [(steps[-1], waiting[-1]) for steps, waiting in (side.curve() for side in sides)]
    horizon = min((step for step, waiting in ends if waiting > 0), default=max(step for step, _ in ends))
    samples = [sides, *([side.where(side.unit != unit) for side in sides] for unit in units if len(units) > 1)]
    found = jackknife(np.array([restricted_mean(one, horizon) - restricted_mean(two, horizon) for one, two in samples]))
    events = np.concatenate([side.event for side in sides])
    has_median = any(waiting < 0.5 - 1e-9 for _, waiting in ends)
    return CensoredEstimate(found.value, found.se, found.df, len(units), len(events), int((~events).sum()), has_median)
