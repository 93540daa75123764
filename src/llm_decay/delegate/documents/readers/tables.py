"""Delimited tables with a header."""

import csv
import io
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, groupby, repeat

from llm_decay.delegate.documents.records import MOST_CHARACTERS, Namer, Record, attempt, each, number, record

ROW = "row"


def read_table(text: str, tidy: Callable[[str], str] = number) -> list[Record]:
    """The delimiter is the one that the first line has most of."""
    csv.field_size_limit(max(csv.field_size_limit(), MOST_CHARACTERS))
    delimiter = max(",;\t|", key=text.lstrip().partition("\n")[0].count)
    names: list[str] = []

    def rows(part: str) -> Iterator[Record]:
        reader = csv.reader(io.StringIO(part), delimiter=delimiter, skipinitialspace=True, strict=True)
        for cells in filter(any, [[cell.strip() for cell in row] for row in reader]):
            if names:
                yield record(ROW, "", zip(chain(names, repeat("(extra)")), map(tidy, cells), strict=False))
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
