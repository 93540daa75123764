"""What a study asks of a table of outside scores, and what it makes of one.

The module that `Study.outside` names has `LAYOUTS`, and `analyse`, which turns tables in those layouts into `Scores`.
It may have `authors_output`, which gives a path's `Cells` in the first layout if the paper's own code wrote it.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from llm_decay.core.tables import Tables

# A table as it was written, whose index says where each row stands.
Cells = pd.DataFrame


@dataclass(frozen=True)
class Column:
    # A label is a name, unless all are whole numbers. A share is a number that may be written true, false or 85%.
    kind: Literal["name", "label", "whole", "number", "share"] = "name"
    low: float = -math.inf
    high: float = math.inf
    choices: tuple[str, ...] = ()


NAME, LABEL, WHOLE, NUMBER = Column(), Column("label"), Column("whole"), Column("number")
SHARE = Column("share", 0, 1)
STATUS = Column(choices=("ok", "empty", "cut off", "refused", "failed"))
UNNAMED = "unnamed"


@dataclass(frozen=True)
class Layout:
    """One of a study's tables of rows. A column that is neither needed nor has a default stays absent if not given."""

    table: str
    columns: Mapping[str, Column]
    # "a or b" needs either.
    needed: tuple[str, ...]
    # No two rows agree in all of these.
    key: tuple[str, ...]
    defaults: Mapping[str, str | int] = field(default_factory=dict)

    @property
    def study(self) -> str:
        return self.table.partition("_")[0]

    def lacks(self, names: pd.Index) -> list[str]:
        return [need for need in self.needed if not names.isin(need.split(" or ")).any()]


@dataclass
class Scores:
    # The rows, and those estimates that claims read.
    tables: Tables
    # By table, why it cannot be made, or cannot give a floor.
    lacking: dict[str, str] = field(default_factory=dict)
    # What was assumed.
    notes: list[str] = field(default_factory=list)


def is_complete(rows: pd.DataFrame, *columns: str) -> bool:
    return all(name in rows and rows[name].notna().all() for name in columns)


def filled(rows: pd.DataFrame, column: str, otherwise: pd.Series | str | float) -> pd.Series:
    """A column that may be absent or have gaps."""
    given = rows[column] if column in rows else pd.Series(None, rows.index, object)
    return given.astype(object).where(given.notna(), otherwise).infer_objects()
