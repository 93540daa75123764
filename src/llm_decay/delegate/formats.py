"""Reads a file as records, so that two versions can be compared whatever their layout."""

import configparser
import csv
import io
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any


@dataclass(frozen=True)
class Entry:
    """One record. `key` says which record it is, and `content` what it holds."""

    key: str
    content: tuple[str, ...]


def entries_of(name: str, text: str) -> list[Entry]:
    """A file that its format's parser rejects, or whose format has no reader, is read as lines."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    try:
        return list(_READERS.get(PurePosixPath(name).suffix.lower(), _lines)(text))
    except (ValueError, RecursionError, csv.Error, configparser.Error):
        return list(_lines(text))


def _lines(text: str) -> Iterator[Entry]:
    for line in filter(None, map(str.strip, text.split("\n"))):
        yield Entry(line, (line,))


def _table(text: str) -> Iterator[Entry]:
    """The header is a record too. A row is known by its first cell."""
    for row in csv.reader(io.StringIO(text), skipinitialspace=True, strict=True):
        if any(cells := tuple(cell.strip() for cell in row)):
            yield Entry(cells[0], cells)


def _json(text: str) -> Iterator[Entry]:
    """A record is one value with its path. Pairs are kept as a list, so a doubled key is seen."""

    def leaves(path: tuple[str, ...], value: Any) -> Iterator[Entry]:
        if isinstance(value, tuple | list) and value:
            # A place in an array is not part of the path: losing one element must not shift all the others.
            for key, child in value if isinstance(value, tuple) else (("[]", child) for child in value):
                yield from leaves((*path, key), child)
        else:
            yield Entry(
                "/".join(path),
                (repr(int(value) if isinstance(value, float) and value.is_integer() else value),),
            )

    return leaves((), json.loads(text, object_pairs_hook=tuple))


def _ini(text: str) -> Iterator[Entry]:
    parser = configparser.RawConfigParser(default_section="\0")
    parser.optionxform = str  # type: ignore[assignment,method-assign]
    parser.read_string(text)
    for section in parser.sections():
        yield Entry(f"[{section}]", ())
        yield from (Entry(f"{section}/{key}", (value,)) for key, value in parser.items(section))
    yield from (line for line in _lines(text) if line.key.startswith(("#", ";")))


_READERS: dict[str, Callable[[str], Iterator[Entry]]] = {".csv": _table, ".json": _json, ".ini": _ini}
