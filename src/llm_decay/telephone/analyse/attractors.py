"""The paper's attractor: the fixed point of the line that maps a chain's first value to its last."""

import math
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from llm_decay.stats.jackknife import Floats, jackknife, replicate_sums
from llm_decay.telephone.analyse.moments import ALL, MOMENTS, NO_CUT_OFFS, NO_REFUSALS, RELEASED, moments_by_start

SHUFFLES = 1999
# A slope with no attractor. A model that copies its input has a slope of 1, whichever way that is rounded.
_COPYING = 1 - 1e-9


@dataclass(frozen=True)
class Version:
    """One way to compute attractors."""

    sample: str
    # As in the release's code: strength is 1 - |slope|, positions of bounded scores are clipped to -1..1, and
    # both are 0 where there is no attractor.
    release_rules: bool = False


DESCRIBED, AS_RELEASED = "as described", "as released"
VERSIONS = {
    DESCRIBED: Version(ALL),
    "absolute slope": Version(ALL, release_rules=True),
    "from generation 1": Version(RELEASED),
    AS_RELEASED: Version(RELEASED, release_rules=True),
    NO_REFUSALS: Version(NO_REFUSALS),
    NO_CUT_OFFS: Version(NO_CUT_OFFS),
}


class Fits:
    """Least squares over the pooled chains of every cell in a table of moments.

    Chains from one starting text are not independent. So each quantity is an array with a row per cell, which
    holds its value over all texts and then without each text: what `jackknife` takes.
    """

    def __init__(self, moments: pd.DataFrame) -> None:
        groups = moments.groupby([name for name in moments if name not in ("start", *MOMENTS)])
        self.cells = groups.size().index.to_frame(index=False)
        text, names = pd.factorize(moments["start"], sort=True)
        by_text = np.zeros((len(MOMENTS), len(self.cells), len(names)))
        by_text[:, groups.ngroup().to_numpy(), text] = moments[MOMENTS].fillna(0).to_numpy().T
        self._fit(by_text)

    def refitted(self, cells: pd.DataFrame, by_text: Floats) -> Self:
        """The fits of other moments, for some of the cells."""
        other = copy(self)
        other.cells = cells
        other._fit(by_text)
        return other

    def _fit(self, by_text: Floats) -> None:
        # Moments by cells by starting texts.
        self.by_text = by_text
        n, x, y, xx, xy, yy = by_text
        self.used = n > 0
        self.chains = replicate_sums(n)
        (x_origin, x), (y_origin, y) = self._about_median(x), self._about_median(y)
        with np.errstate(all="ignore"):
            mean_x, mean_y = replicate_sums(n * x) / self.chains, replicate_sums(n * y) / self.chains
            self.first, self.last = x_origin + mean_x, y_origin + mean_y
            first_squares = self._squares(xx + n * x * x, mean_x, self.first)
            last_squares = self._squares(yy + n * y * y, mean_y, self.last)
            products = replicate_sums(xy + n * x * y) - self.chains * mean_x * mean_y
            enough = (replicate_sums(self.used.astype(float)) > 1) & (first_squares > 0)
            self.slope = np.where(enough, np.where(last_squares > 0, products, 0) / first_squares, np.nan)
            self.first_deviation = np.sqrt(first_squares / (self.chains - 1))
            self.last_deviation = np.sqrt(last_squares / (self.chains - 1))
            # The log of the last values' deviation over that of the first.
            self.spread = np.where(enough & (last_squares > 0), np.log(last_squares / first_squares) / 2, np.nan)

    def _about_median(self, means: Floats) -> tuple[Floats, Floats]:
        rising, count = np.sort(np.where(self.used, means, np.inf)), self.used.sum(axis=1, keepdims=True)
        middle = np.take_along_axis(rising, np.hstack([(count - 1) // 2, count // 2]), axis=1)
        origin = np.where(count > 0, middle.mean(axis=1, keepdims=True), 0)
        return origin, means - origin

    def _squares(self, terms: Floats, shift: Floats, level: Floats) -> Floats:
        """Sums of squares about the mean. What rounding alone could leave is 0."""
        raw = replicate_sums(terms)
        centred = raw - self.chains * shift**2
        return np.where(centred > 1e-12 * raw + 1e-20 * self.chains * level**2, centred, 0)

    @property
    def _drifts(self) -> Any:
        return np.abs(self.slope) >= _COPYING

    def strength(self, release_rules: bool = False) -> Floats:
        return np.where(self._drifts, 0, 1 - np.abs(self.slope)) if release_rules else 1 - self.slope

    def position(self, release_rules: bool = False) -> Floats:
        with np.errstate(all="ignore"):
            fixed = (self.last - self.slope * self.first) / (1 - self.slope)
        if release_rules:
            bounded = self.cells[["property"]].isin(["toxicity", "positivity"]).to_numpy()
            fixed = np.where(bounded, fixed.clip(-1, 1), fixed)
        return np.where(self._drifts, 0 if release_rules else np.nan, fixed)

    def outcome(self, cell: int) -> str:
        if self.used[cell].sum() < 2:
            return "too few texts"
        if math.isnan(self.slope[cell, 0]):
            return "starts do not vary"
        if abs(self.slope[cell, 0]) >= _COPYING:
            return "no attractor"
        return "attractor" if self.last_deviation[cell, 0] else "ends do not vary"

    def select(self, version: str, generation: int | None = None) -> pd.DataFrame:
        """The labels of a version's cells, by default at the last generation. The index is their row."""
        at = self.cells["generation"] == (generation or self.cells["generation"].max())
        return self.cells[at & (self.cells["sample"] == VERSIONS[version].sample)].drop(
            columns=["sample", "generation"]
        )

    def values(self, version: str) -> pd.DataFrame:
        """A version's cells with their strengths and positions, and no intervals."""
        cells, rules = self.select(version), VERSIONS[version].release_rules
        return cells.assign(
            strength=self.strength(rules)[cells.index, 0], position=self.position(rules)[cells.index, 0]
        )

    def rows(self, cells: pd.DataFrame) -> pd.DataFrame:
        """The given cells as the paper describes them. `estimate` is the strength, 1 - slope."""
        strength, position = self.strength(), self.position()
        found = [
            {
                "outcome": self.outcome(cell),
                **self.interval("position", position, cell),
                **jackknife(strength[cell], self.used[cell]).columns(),
                "chains": int(self.chains[cell, 0]),
            }
            for cell in cells.index
        ]
        return cells.join(pd.DataFrame(found, index=cells.index))

    def interval(self, name: str, quantity: Floats, cell: int) -> dict[str, float]:
        estimate = jackknife(quantity[cell], self.used[cell])
        return dict(zip((name, f"{name}_low", f"{name}_high"), (estimate.value, *estimate.interval()), strict=True))

    def shuffled(self, cell: int) -> dict[str, float]:
        """The strengths that the same last values score when the starting texts are permuted.

        `p_shuffled` is the share of permutations with a slope at least as steep as the true one, up or down.
        """
        low = high = p = math.nan
        if not math.isnan(slope := self.slope[cell, 0]):
            n, x, y = self.by_text[:3, cell, self.used[cell]]
            # NumPy keeps this generator's stream fixed, and `verify` must draw the same permutations.
            permuted = x[np.random.RandomState(0).random_sample((SHUFFLES, len(x))).argsort(axis=1)]
            permuted = permuted - (permuted * n).sum(axis=1, keepdims=True) / n.sum()
            slopes = (permuted * n * (y - self.last[cell, 0])).sum(axis=1) / (permuted**2 * n).sum(axis=1)
            low, high = np.quantile(1 - slopes, [0.025, 0.975])
            p = (1 + (np.abs(slopes) >= abs(slope) * (1 - 1e-9)).sum()) / (1 + SHUFFLES)
        return {"shuffled_low": low, "shuffled_high": high, "p_shuffled": p}


def fit_attractor(first: ArrayLike, last: ArrayLike, starts: ArrayLike) -> dict[str, Any]:
    """One cell's attractor, from each chain's first value, last value and starting text."""
    fits = Fits(moments_by_start(first, last, starts).assign(cell=0))
    return fits.rows(fits.cells).drop(columns="cell").to_dict("records")[0]
