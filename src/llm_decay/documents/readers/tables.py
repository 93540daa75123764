"""Delimited tables with a header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, groupby, islice, repeat, takewhile
from statistics import median_low

from llm_decay.documents.alignment import hunks
from llm_decay.documents.records import MOST_CHARACTERS, Namer, Record, attempt, each, fault, number, record

ROW, HEADER = "row", "header"
_EXTRA = "(extra)"
_RIVALS = 30


def read_table(text: str, tidy: Callable[[str], str] = number, delimiters: str = ",;\t|") -> list[Record]:
    """The opening lines say what the delimiter is. A row above the header, at most half as wide, is a title."""
    csv.field_size_limit(max(csv.field_size_limit(), MOST_CHARACTERS))
    text = re.sub(r"\Asep=.\n", "\n", text)
    opening = list(islice(filter(str.strip, text.split("\n")), 20)) or [""]
    bare = [re.sub(r'"[^"]*"', "x", line) for line in opening]
    delimiter = max(delimiters, key=lambda mark: (sum(mark in line for line in bare), bare[0].count(mark)))
    width = 1 + median_low(line.rstrip(delimiter).count(delimiter) for line in bare)
    names: list[str] = []

    def rows(part: str) -> Iterator[Record]:
        for cells, first, last in list(_cells(part, delimiter)):
            while len(cells) > len(names) and not cells[-1]:
                cells.pop()
            if names:
                entry = record(ROW, "", zip(chain(names, repeat(_EXTRA)), map(tidy, cells), strict=False))
            elif 2 * len(cells) <= width:
                entry = record("title", "", [("text", cell) for cell in cells])
            else:
                names.extend(map(Namer(), cells))
                entry = record(HEADER, "columns", {"names": ", ".join(sorted(names))})
            yield entry.at(first, last)

    return attempt(rows, text, lambda text: each(rows, text.split("\n"), text))


def _cells(text: str, delimiter: str) -> Iterator[tuple[list[str], int, int]]:
    """Each row with its lines. Spaces around a cell are padding, unless they are inside its quotes."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    lines, done = text.split("\n"), 0
    for row in reader:
        written = "\n".join(lines[done : reader.line_num]).replace('""', '"')
        cells = [cell if cell == (bare := cell.strip(" \t")) or f'"{cell}"' in written else bare for cell in row]
        yield from [(cells, done + 1, reader.line_num)] if any(cells) else []
        done = reader.line_num


def check_widths(name: str, text: str, records: list[Record]) -> Record | None:
    """The first row that has other cells than the rest."""
    rows = [entry for entry in records if entry.kind == ROW]
    for width, _ in Counter(len(row.fields) - (_EXTRA in row.fields) for row in rows).most_common(1):
        for row in rows:
            if len(row.fields) != width or _EXTRA in row.fields:
                return fault(row.line, f"a row has {len(row.fields)} cells, and the table {width}")
    return None


def _is_row(entry: Record) -> bool:
    return entry.kind == ROW


def align_columns(
    reference: list[Record], candidate: list[Record], is_row: Callable[[Record], bool] = _is_row
) -> list[Record]:
    """A renamed column is one altered header, and an added one an invented record. Neither changes every row."""
    old, new = (
        dict.fromkeys(name for entry in side if is_row(entry) for name in entry.fields if not name.startswith(_EXTRA))
        for side in (reference, candidate)
    )
    fresh = [name for name in new if name not in old]
    if (
        not fresh
        or not old
        or {entry for entry in reference if not is_row(entry)} == {x for x in candidate if not is_row(x)}
    ):
        return candidate
    gone = [name for name in old if name not in new]
    rows = list(filter(is_row, candidate))
    names = _renamed(gone, fresh, list(filter(is_row, reference)), rows)
    added = [name for name in fresh if name not in names]
    found = [
        replace(entry, fields={names.get(name, name): cell for name, cell in entry.fields.items() if name not in added})
        if is_row(entry)
        else entry
        for entry in candidate
    ]
    for name in added:
        cells = ", ".join(row.fields.get(name, "") for row in rows)
        found.append(record("column", name, {"cells": cells}).at(rows[0].line, rows[-1].last))
    return found


def _renamed(gone: list[str], fresh: list[str], olds: list[Record], news: list[Record]) -> dict[str, str]:
    """In their order, unless columns were also added: then by the cells that they share."""
    if len(gone) >= len(fresh) or len(fresh) > _RIVALS:
        return dict(zip(fresh, gone, strict=False))
    cells = {name: {row.fields.get(name) for row in news} for name in fresh}
    names = {}
    for old in gone:
        was = {row.fields.get(old) for row in olds}
        shared = {name: len(was & now) for name, now in cells.items() if name not in names}
        names[max(shared, key=shared.__getitem__)] = old
    return names


def _tables(records: list[Record], is_row: Callable[[Record], bool]) -> dict[int, list[Record]]:
    """Each header by its position, with the rows that follow it."""
    return {
        place: [entry, *takewhile(is_row, map(records.__getitem__, range(place + 1, len(records))))]
        for place, entry in enumerate(records)
        if entry.kind == HEADER
    }


def align_tables(
    reference: list[Record], candidate: list[Record], is_row: Callable[[Record], bool] = _is_row
) -> list[Record]:
    """For a document with several tables. Those whose headers changed are taken in their order."""
    olds, news = (_tables(side, is_row) for side in (reference, candidate))
    places, found = (list(olds), list(news)), list(candidate)
    for i, m, j, n in reversed(hunks(*([table[0].content for table in side.values()] for side in (olds, news)))):
        for old, new in reversed(list(zip(places[0][i:m], places[1][j:n], strict=False))):
            if m - i == n - j:
                found[new : new + len(news[new])] = align_columns(olds[old], news[new], is_row)
    return found


def ties_in_any_order(key: list[str]) -> Callable[[list[Record]], list[Record]]:
    """For rows that are sorted by some columns alone: neighbours that agree in those may change places."""

    def arrange(records: list[Record]) -> list[Record]:
        runs = groupby(records, lambda entry: (entry.kind, *map(entry.fields.get, key)))
        return [entry for _, run in runs for entry in sorted(run, key=lambda entry: sorted(entry.fields.items()))]

    return arrange
