"""For each starting text, the moments of its chains' first and last values. Every fit needs these and no more."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from llm_decay.stats.jackknife import Floats
from llm_decay.telephone.analyse.cells import Cell, milestones

# Which chains enter, and from which generation.
ALL, RELEASED, NO_REFUSALS, NO_CUT_OFFS = "all", "as released", "without refusals", "without cut-offs"
MOMENTS = ["chains", "first", "last", "first_squares", "products", "last_squares"]


def moments_table(cells: Iterable[Cell]) -> pd.DataFrame:
    labels, pieces = [], []
    for cell in cells:
        for sample, generation, first, last in _samples(cell):
            labels.append(cell.labels | {"sample": sample, "generation": generation})
            pieces.append(_moments(first, last, cell.starts))
    table = pd.DataFrame(labels).take(np.repeat(range(len(pieces)), [len(piece["start"]) for piece in pieces]))
    columns = {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}
    return table.reset_index(drop=True).assign(**columns)


def _samples(cell: Cell) -> Iterator[tuple[str, int, Floats, Floats]]:
    first, last = cell.values[:, 0], cell.values[:, -1]
    for generation in milestones(cell.last) if cell.is_main else [cell.last]:
        yield ALL, generation, first, cell.values[:, generation]
    # The release's rows of lengths lack generation 0, and its code takes their first entry all the same.
    yield RELEASED, cell.last, cell.with_blanks[:, int(cell.labels["property"] == "length")], cell.with_blanks[:, -1]
    if cell.is_main:
        yield NO_REFUSALS, cell.last, first, np.where(cell.refused, np.nan, last)
        yield NO_CUT_OFFS, cell.last, first, np.where(cell.cut_off, np.nan, last)


def moments_by_start(first: ArrayLike, last: ArrayLike, starts: ArrayLike) -> pd.DataFrame:
    """Means, and sums of squares and products about them, over the chains that have both values."""
    return pd.DataFrame(_moments(first, last, starts))


def _moments(first: ArrayLike, last: ArrayLike, starts: ArrayLike) -> dict[str, Any]:
    x, y = np.asarray(first, dtype=float), np.asarray(last, dtype=float)
    names, text = np.unique(np.asarray(starts), return_inverse=True)
    both = ~(np.isnan(x) | np.isnan(y))
    x, y, text = x[both], y[both], text[both]

    def total(terms: Floats | None) -> Any:
        return np.bincount(text, terms, len(names))

    chains = total(None)
    mean_x, mean_y = (total(values) / np.where(chains, chains, np.nan) for values in (x, y))
    # Equal values can miss their own mean by a rounding error.
    dx, dy = (
        np.where(np.isclose(v, mean[text], 1e-13, 0), 0, v - mean[text]) for v, mean in ((x, mean_x), (y, mean_y))
    )
    found = [chains, mean_x, mean_y, total(dx * dx), total(dx * dy), total(dy * dy)]
    return {"start": names, **dict(zip(MOMENTS, found, strict=True))}
