"""Rows as arrays: one cell for each arm, task and property."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from llm_decay.stats.jackknife import Floats
from llm_decay.telephone.score.properties import properties_in

ARM = ["model", "experiment", "arm", "temperature"]
CELL = [*ARM, "task", "property"]
# These experiments repeat or extend some of the main arm's chains. They have no attractors of their own.
FURTHER = ("repeats", "long")


@dataclass(frozen=True)
class Cell:
    labels: dict[str, Any]
    # For each chain: its starting text, and whether any of its replies was a refusal or hit the cap on length.
    starts: NDArray[Any]
    refused: NDArray[np.bool_]
    cut_off: NDArray[np.bool_]
    # Chains by generations. NaN where a text is blank or a chain has ended.
    values: Floats
    # The same, with whatever scores the rows give to blank texts. Only the authors' rows give any.
    with_blanks: Floats

    @property
    def is_main(self) -> bool:
        return self.labels["experiment"] == "main"

    @property
    def last(self) -> int:
        return self.values.shape[1] - 1

    @property
    def brief(self) -> dict[str, Any]:
        """Enough labels for a table of the main arm."""
        return {key: self.labels[key] for key in ("model", "task", "property")}


def cells_of(texts: pd.DataFrame) -> Iterator[Cell]:
    texts = texts[~texts["experiment"].isin(FURTHER)]
    generations = int(texts["generation"].max()) + 1
    for key, rows in texts.groupby([*ARM, "task"]):
        chains = rows.groupby(["start", "repeat"])
        places = chains.ngroup().to_numpy(), rows["generation"].to_numpy()
        refused, cut_off, blank = (
            _spread(flag, places, generations) == 1
            for flag in (rows["refusal"], rows["status"] == "cut off", rows["status"] == "empty")
        )
        starts = chains["start"].first().to_numpy()
        for name in properties_in(texts):
            scores = _spread(rows[name], places, generations)
            labels = dict(zip(CELL, (*key, name), strict=True))
            yield Cell(
                labels, starts, refused.any(axis=1), cut_off.any(axis=1), np.where(blank, np.nan, scores), scores
            )


def _spread(column: pd.Series, places: tuple[Any, Any], generations: int) -> Floats:
    array = np.full((places[0].max() + 1, generations), np.nan)
    array[places] = column.to_numpy(dtype=float, na_value=np.nan)
    return array


def milestones(last: int) -> list[int]:
    """The generations that tables by starting text keep: close together at first, where most happens."""
    return sorted({*(early for early in (1, 2, 3, 5) if early < last), *range(10, last, 10), last})
