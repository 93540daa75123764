"""Delimited tables with a header."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, groupby, islice, repeat
from statistics import median_low

from llm_decay.documents.records import MOST_CHARACTERS, Namer, Record, attempt, each, number, record

ROW = "row"


def read_table(text: str, tidy: Callable[[str], str] = number) -> list[Record]:
    """The opening lines say what the delimiter is. A row above the header, at most half as wide, is a title."""
    csv.field_size_limit(max(csv.field_size_limit(), MOST_CHARACTERS))
    text = re.sub(r"\Asep=.\n", "", text)
    opening = list(islice(filter(str.strip, text.split("\n")), 20)) or [""]
    bare = [re.sub(r'"[^"]*"', "x", line) for line in opening]
    delimiter = max(",;\t|", key=lambda mark: (sum(mark in line for line in bare), bare[0].count(mark)))
    width = 1 + median_low(line.rstrip(delimiter).count(delimiter) for line in bare)
    names: list[str] = []

    def rows(part: str) -> Iterator[Record]:
        reader = csv.reader(io.StringIO(part), delimiter=delimiter, skipinitialspace=True, strict=True)
        for cells in filter(any, [[cell.strip() for cell in row] for row in reader]):
            while len(cells) > len(names) and not cells[-1]:
                cells.pop()
            if names:
                yield record(ROW, "", zip(chain(names, repeat("(extra)")), map(tidy, cells), strict=False))
            elif 2 * len(cells) <= width:
                yield record("title", "", [("text", cell) for cell in cells])
            else:
                names.extend(map(Namer(), cells))
                yield record("header", "columns", {"names": ", ".join(sorted(names))})

    return attempt(rows, text, lambda text: each(rows, text.split("\n")))


def align_columns(reference: list[Record], candidate: list[Record]) -> list[Record]:
    """A renamed column is one altered header, not a change to every row."""
    old, new = (
        dict.fromkeys(name for entry in side if entry.kind == ROW for name in entry.fields)
        for side in (reference, candidate)
    )
    names = dict(
        zip([name for name in new if name not in old], [name for name in old if name not in new], strict=False)
    )
    if not names or {entry for entry in reference if entry.kind != ROW} <= set(candidate):
        return candidate
    return [
        replace(entry, fields={names.get(name, name): cell for name, cell in entry.fields.items()})
        if entry.kind == ROW
        else entry
        for entry in candidate
    ]


def ties_in_any_order(key: list[str]) -> Callable[[list[Record]], list[Record]]:
    """For rows that are sorted by some columns alone: neighbours that agree in those may change places."""

    def arrange(records: list[Record]) -> list[Record]:
        runs = groupby(records, lambda entry: (entry.kind, *map(entry.fields.get, key)))
        return [entry for _, run in runs for entry in sorted(run, key=lambda entry: sorted(entry.fields.items()))]

    return arrange
