"""The rows that a test read: all of them as a file, and the first few for its page."""

import csv
import io
from dataclasses import dataclass

import pandas as pd

from llm_decay.audit.verdicts import DIGITS
from llm_decay.core.tables import write_table

_SHOWN = 8
# A file of more rows leaves out the columns in which they all agree. Compressed bytes would differ between machines.
_LONG = 10_000
# The file has these too.
_BOOKKEEPING = ["source_url", "source", "sha256", "receipt"]


@dataclass(frozen=True)
class Rows:
    count: int
    csv: bytes
    # The columns in which all rows agree, and the others.
    shared: dict[str, str]
    columns: list[str]
    first: list[tuple[str, ...]]


def _written(used: pd.DataFrame) -> tuple[bytes, dict[str, list[str]]]:
    """The file, and its cells by column."""
    # Sums that should be 0 differ between processors.
    floats = {name: used[name].to_numpy().round(12) + 0.0 for name, kind in used.dtypes.items() if kind == "float64"}
    write_table(used.assign(**floats), text := io.StringIO(newline=""), DIGITS)
    text.seek(0)
    cells = {name: cells for name, *cells in zip(*csv.reader(text), strict=True) if name not in _BOOKKEEPING}
    return text.getvalue().encode(), cells


def rows_of(used: pd.DataFrame, column: str) -> Rows:
    same = [name for name in used if len(used) > _LONG and name != column and used[name].nunique(dropna=False) == 1]
    file, cells = _written(used.drop(columns=same))
    if same:
        cells |= _written(used[same].head(_SHOWN))[1]
    varied = {name: own for name, own in cells.items() if name == column or len(set(own)) > 1 or len(own) == 1}
    shared = {name: own[0] for name, own in cells.items() if name not in varied and own[0]}
    shown = {name: own[:_SHOWN] for name, own in varied.items() if any(own)}
    return Rows(len(used), file, shared, list(shown), list(zip(*shown.values(), strict=True)))
