"""Finds the tables at a path, and tells each one's layout from its columns."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.core.hashing import RECEIPT
from llm_decay.core.records import read_records
from llm_decay.outside.layout import Cells, Layout

_ENDINGS = (".csv", ".tsv", ".jsonl", ".json", ".parquet")


class _NoScoresError(UserError):
    """The file can be read, and fits no layout."""


def read_cells(source: Path, layouts: Sequence[Layout]) -> tuple[dict[str, Cells], list[str]]:
    """By table, the cells of a file or of all files in a folder, and why any file was left out."""
    paths = [source]
    if source.is_dir():
        named = (path for path in source.rglob("*") if path.suffix.lower() in _ENDINGS and path.name != RECEIPT)
        paths = sorted(path for path in named if path.is_file() and not _is_hidden(path.relative_to(source)))
    pieces, left_out = defaultdict(list), []
    for path in paths:
        try:
            layout, cells = _read(path, layouts)
        except _NoScoresError as error:
            if path == source:
                raise
            left_out.append(str(error))
        else:
            within = "" if path == source else str(path.relative_to(source)).removesuffix(path.name)
            pieces[layout.table].append(cells.set_axis(within + cells.index))
    return {table: pd.concat(found) for table, found in pieces.items()}, left_out


def _is_hidden(path: Path) -> bool:
    return any(part.startswith((".", "~$")) for part in path.parts)


def _read(path: Path, layouts: Sequence[Layout]) -> tuple[Layout, Cells]:
    known = dict.fromkeys(name for layout in layouts for name in layout.columns)
    anchor, header = _header(path, layouts)
    # This refuses two columns of one name.
    next(read_records(path, [name for name in header if name in known], totals=True))
    places, rows = [], []
    for record in read_records(path, [anchor], totals=True):
        places.append(record.where)
        rows.append({name: value for name, value in record.fields.items() if name in known})
    cells = pd.DataFrame(rows, places, dtype=object)
    layout = _layout(path, cells.columns, layouts)
    for name in cells.columns.intersection(list(layout.columns)):
        if (nested := cells[name].map(type).isin([dict, list])).any():
            raise UserError(f"{nested.idxmax()}: '{name}' must be one value, not a list or an object.")
    return layout, cells


def _header(path: Path, layouts: Sequence[Layout]) -> tuple[str, list[str]]:
    """A column by which `read_records` finds the header, and all that the first record has."""
    headers = {}
    for anchor in dict.fromkeys(need.split(" or ")[0] for layout in layouts for need in layout.needed):
        try:
            headers[anchor] = pd.Index(list(next(read_records(path, [anchor], totals=True)).fields))
        except StopIteration:
            continue
        except UserError as error:
            # A fault that does not name the column is the file's own.
            if anchor not in str(error):
                raise
        else:
            if not all(layout.lacks(headers[anchor]) for layout in layouts):
                break
    if headers:
        # A row can pass for the header, if one of its cells reads like a column's name.
        anchor = max(headers, key=lambda one: sum(headers[one].isin(list(each.columns)).sum() for each in layouts))
        return anchor, list(headers[anchor])
    raise _NoScoresError(f"{path.name} has no rows, or none of the columns of scores that docs/comparing.md lists.")


def _layout(path: Path, names: pd.Index, layouts: Sequence[Layout]) -> Layout:
    fitting = [layout for layout in layouts if not layout.lacks(names)]
    if len(studies := dict.fromkeys(layout.study for layout in fitting)) > 1:
        raise UserError(f"The columns of {path.name} suit {' and '.join(studies)}. Say which with --study.")
    if fitting:
        return fitting[0]
    nearest = max(
        layouts, key=lambda one: (1 - len(one.lacks(names)) / len(one.needed), names.isin(list(one.columns)).sum())
    )
    raise _NoScoresError(
        f"{path.name} has no column {', and no '.join(nearest.lacks(names))}. "
        f"As scores of {nearest.study}, it needs: {', '.join(nearest.needed)}."
    )
