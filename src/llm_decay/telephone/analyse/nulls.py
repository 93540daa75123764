"""Chains without the effect that a claim names. They are drawn as moments, which hold all that any fit reads."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import RandomState

from llm_decay.core.derived import Derived
from llm_decay.core.errors import UserError
from llm_decay.stats.estimate import Estimate
from llm_decay.stats.jackknife import Floats
from llm_decay.stats.nulls import Hypothesis, Null, World, signs
from llm_decay.telephone.analyse.attractors import DESCRIBED, Fits
from llm_decay.telephone.analyse.cells import CELL
from llm_decay.telephone.analyse.contrasts import Contrast, complete_strata, over_strata, quantity_of, wanted
from llm_decay.telephone.analyse.drift import MEAN, drift_of, scopes, since
from llm_decay.telephone.analyse.moments import ALL
from llm_decay.telephone.analyse.reanalysis import STORED, with_gaps
from llm_decay.telephone.analyse.tables import corrected, fits_of

# Draws the moments of some cells: moments by cells by starting texts.
Draw = Callable[[RandomState], Floats]


def _contrasts(tables: Derived) -> dict[tuple[str, ...], Contrast]:
    return {(version, quantity, one[0], scope): one for version, quantity, scope, one in wanted(tables.once(fits_of))}


def _labels(hypothesis: Hypothesis, *columns: str) -> tuple[str, ...]:
    if not all(isinstance(hypothesis.where.get(column), str) for column in columns):
        raise UserError(f"This null needs a test of {hypothesis.table} to give one each of {', '.join(columns)}.")
    return tuple(hypothesis.where[column] for column in columns)


class _Compared:
    """The cells behind one row of telephone_contrasts, stratum by stratum."""

    def __init__(self, hypothesis: Hypothesis) -> None:
        labels = _labels(hypothesis, "version", "quantity", "contrast", "scope")
        self.version, self.quantity = labels[:2]
        self.fits = hypothesis.tables.once(fits_of)
        _, cells, factor, self.weights = hypothesis.tables.once(_contrasts)[labels]
        self.strata = complete_strata(cells, factor, self.weights, quantity_of(self.fits, self.quantity, self.version))
        self.rows = self.strata.ravel()

    def world(self, draw: Draw) -> World:
        cells, strata = self.fits.cells.loc[self.rows], np.arange(len(self.rows)).reshape(self.strata.shape)

        def estimate(random: RandomState) -> Estimate:
            fits = self.fits.refitted(cells, draw(random))
            return over_strata(fits, quantity_of(fits, self.quantity, self.version), strata, self.weights)

        return estimate


def _forgetting(fits: Fits, rows: Any) -> Draw:
    """Each chain keeps its first value, as often as the cell's slope says, or else takes that of another chain.

    The starting texts are drawn again first, for all cells at once, as the intervals take them to be a sample.
    """
    moments = fits.by_text[:4, rows]
    most, kept = max(moments[0].max(), 1), np.nan_to_num(fits.slope[rows, 0]).clip(0, 1)[:, None, None]
    # A cell's chains come first in its row.
    pool = np.argsort((np.arange(most) >= moments[0, ..., None]).reshape(len(kept), -1), axis=1, kind="stable")
    sizes = moments[0].sum(axis=1, keepdims=True)

    def centred(values: Floats, n: Floats) -> tuple[Floats, Floats]:
        exists = np.arange(most) < n[..., None]
        level = (values * exists).sum(axis=2) / n.clip(min=1)
        return level, (values - level[..., None]) * exists

    def scattered(random: RandomState, n: Floats, squares: Floats) -> Floats:
        noise = centred(random.standard_normal((*n.shape, int(most))), n)[1]
        return np.asarray(noise * np.sqrt(squares / (n - 1).clip(min=1))[..., None])

    def draw(random: RandomState) -> Floats:
        everywhere = moments[1, ..., None] + scattered(random, moments[0], moments[3])
        n, means, _, squares = moments[..., random.randint(moments.shape[2], size=moments.shape[2])]
        apart = scattered(random, n, squares)
        first = means[..., None] + apart
        others = np.take_along_axis(pool, (random.random_sample(pool.shape) * sizes).astype(int), axis=1)
        taken = np.take_along_axis(everywhere.reshape(pool.shape), others, axis=1).reshape(first.shape)
        last, spread = centred(np.where(random.random_sample(first.shape) < kept, first, taken), n)
        products = (apart * apart, apart * spread, spread * spread)
        return np.array([n, means, last, *(terms.sum(axis=2) for terms in products)])

    return draw


def _stationary(hypothesis: Hypothesis) -> World:
    if hypothesis.planted:
        raise UserError("The null 'stationary chains' plants no drift, so it cannot test a claim of no effect.")
    if hypothesis.table == "telephone_contrasts":
        compared = _Compared(hypothesis)
        return compared.world(_forgetting(compared.fits, compared.rows))
    origin, quantity, scope = _labels(hypothesis, "since", "quantity", "scope")
    fits = since(hypothesis.tables.once(fits_of), origin)
    rows = complete_strata(scopes(fits.cells)[scope], "experiment", MEAN, quantity_of(fits, quantity)).ravel()
    cells, draw = fits.cells.loc[rows], _forgetting(fits, rows)

    def world(random: RandomState) -> Estimate:
        drawn = fits.refitted(cells, draw(random))
        return drift_of(drawn, quantity, np.flatnonzero(np.isfinite(quantity_of(drawn, quantity)[:, 0]))[:, None])

    return world


class _Lines:
    """Some cells' first and last values, each as a line on the starting text's value and what the line leaves.

    The two differ where the release regresses on generation 1.
    """

    def __init__(self, fits: Fits, rows: Any) -> None:
        described = fits.cells[fits.cells["sample"] == ALL].reset_index()
        twins = fits.cells.loc[rows, [*CELL, "generation"]].merge(described, how="left")["index"]
        self._moments = fits.by_text[:, rows]
        n, first, last = self._moments[:3]
        shares = n / n.sum(axis=1, keepdims=True)
        start = fits.by_text[1, twins]
        self.start = (shares * start).sum(axis=1)
        self._apart = start - self.start[:, None]
        variance = (shares * self._apart**2).sum(axis=1, keepdims=True).clip(min=1e-300)
        # A text with much leverage pulls the line to itself, which hides part of its noise.
        hidden = np.sqrt((1 - shares * (1 + self._apart**2 / variance)).clip(min=1e-6))

        def line(values: Floats) -> tuple[Floats, Floats, Floats]:
            level = (shares * values).sum(axis=1, keepdims=True)
            slope = (shares * self._apart * values).sum(axis=1, keepdims=True) / variance
            return level, slope, (values - level - slope * self._apart) / hidden

        self._first, (level, slope, self._noise) = line(first), line(last)
        self.level, self.slope = level[:, 0], slope[:, 0]

    def draw(self, level: Floats, slope: Floats) -> Draw:
        """The wild bootstrap, around these lines. A text's noise changes sign in all of its cells at once."""

        def moments(random: RandomState) -> Floats:
            drawn, flips = self._moments.copy(), signs(random, self._apart.shape[1])
            drawn[1] = self._first[0] + self._first[1] * self._apart + flips * self._first[2]
            drawn[2] = level[:, None] + slope[:, None] * self._apart + flips * self._noise
            return drawn

        return moments

    def settling_at(self, position: Floats) -> Draw:
        return self.draw(position + self.slope * (self.start - position), self.slope)


def _equal_attractors(hypothesis: Hypothesis) -> World:
    compared = _Compared(hypothesis)
    lines, weights = _Lines(compared.fits, compared.rows), np.array(list(compared.weights.values()))
    if compared.quantity not in ("strength", "position") or abs(weights.sum()) > 1e-9:
        raise UserError("The null 'equal attractors' is for a difference in strength or position.")

    def equal(values: Floats) -> Floats:
        common = np.median(values.reshape(compared.strata.shape), axis=1, keepdims=True)
        return np.ravel(common + hypothesis.planted * weights / (weights @ weights))

    if compared.quantity == "strength":
        return compared.world(lines.draw(lines.level, 1 - equal(1 - lines.slope)))
    return compared.world(lines.settling_at(equal(compared.fits.position()[compared.rows, 0])))


def _one_position(hypothesis: Hypothesis) -> World:
    (scope,) = _labels(hypothesis, "scope")
    fits, table = hypothesis.tables.once(fits_of), hypothesis.tables[hypothesis.table]
    table, positions = table[table["scope"] == scope], fits.position()
    contrasts = [hypothesis.tables.once(_contrasts)[DESCRIBED, "position", name, scope] for name in table["contrast"]]
    strata = [complete_strata(*contrast[1:], positions) for contrast in contrasts]
    rows = np.unique(np.concatenate([one.ravel() for one in strata]))
    cells, draw = fits.cells.loc[rows], _Lines(fits, rows).settling_at(np.median(positions[rows, 0]))

    def world(random: RandomState) -> Estimate:
        drawn = fits.refitted(cells, draw(random))
        values = drawn.position()
        found = pd.DataFrame(
            over_strata(drawn, values, np.searchsorted(rows, one), contrast[3]).columns()
            for one, contrast in zip(strata, contrasts, strict=True)
        )
        return hypothesis.contrast(corrected(found.assign(scope=scope, contrast=table["contrast"].to_numpy())))

    return world


def _permuted_cells(hypothesis: Hypothesis) -> World:
    table = hypothesis.tables[hypothesis.table].dropna(subset=STORED)
    stored = table[STORED].to_numpy()
    return lambda random: hypothesis.contrast(
        with_gaps(table.assign(**dict(zip(STORED, random.permutation(stored).T, strict=True))))
    )


NULLS = {
    "stationary chains": Null(
        "chains forget their first value as fast as they did, but the texts as a whole stay as they were",
        ("telephone_contrasts", "telephone_drift"),
        _stationary,
    ),
    "equal attractors": Null(
        "the compared cells have one true attractor, and each starting text's noise changes sign at random",
        ("telephone_contrasts",),
        _equal_attractors,
    ),
    "one position": Null(
        "all models and tasks have one true position, and each starting text's noise changes sign at random",
        ("telephone_differences",),
        _one_position,
        paper_is_right=True,
    ),
    "permuted cells": Null("the stored attractors are permuted among the cells", ("attractors",), _permuted_cells),
}
