"""A null: a seeded way to make rows in which a claim is false, and all else is as it was.

Runs are published with their nulls' results, and `verify` draws the same worlds again. So a null that has been
released never changes: give a better one a new name. NumPy keeps the stream of RandomState fixed.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import RandomState

from llm_decay.core.derived import Derived
from llm_decay.stats.estimate import Estimate
from llm_decay.stats.jackknife import Floats

# Draws one world, and gives what the test's contrast makes of it.
World = Callable[[RandomState], Estimate]


@dataclass(frozen=True)
class Hypothesis:
    """What a study's null is told of the test that names it."""

    tables: Derived
    table: str
    where: Mapping[str, Any]
    # The contrast's true value in a null world: 0, or the smallest effect for a claim of no effect.
    planted: float
    # The test's contrast, of a whole table like `table`.
    contrast: Callable[[pd.DataFrame], Estimate]

    def under(self, **rows: pd.DataFrame) -> Estimate:
        """The contrast once these tables are changed, and the test's own is made from them again."""
        return self.contrast(self.tables.remade(self.table, rows))


@dataclass(frozen=True)
class Null:
    meaning: str
    # The tables whose tests can name it.
    tables: tuple[str, ...]
    worlds: Callable[[Hypothesis], World]
    # For a count of differences that the paper puts at 0. The paper is right in this null, so `differs` is the error.
    paper_is_right: bool = False


def signs(random: RandomState, shape: int | tuple[int, ...]) -> Floats:
    return np.where(random.random_sample(shape) < 0.5, -1.0, 1.0)
