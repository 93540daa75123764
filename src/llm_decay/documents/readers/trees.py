"""Nested mappings and lists, as JSON, YAML and TOML have them."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context
from itertools import chain, repeat, takewhile
from typing import Any

from llm_decay.documents.records import SECTION, Namer, Record, record

# A first and a last line.
Span = tuple[int, int]
_EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN)
_NAMES = ("id", "uid", "name", "title", "key")
_PLAIN_KEY = re.compile(r"[\w$@-]+")
_RIVALS = 8


class Items(list[Any]):
    """A list that knows the lines of its items."""

    def __init__(self, items: Iterable[Any] = ()) -> None:
        super().__init__(items)
        self.spans: list[Span] = []

    def add(self, item: Any, span: Span) -> None:
        self.append(item)
        self.spans.append(span)


class Pairs(Items):
    """A mapping as it is written, so that a key that stands twice is seen twice."""


class Bare(str):
    """A value that is not a string."""


def exact_number(written: str) -> Bare:
    exact = _EXACT.create_decimal(written).normalize(_EXACT)
    return Bare(f"{exact:f}" if abs(exact.adjusted()) < 30 else exact)


def shown(leaf: Any) -> str:
    return leaf if isinstance(leaf, Bare) else "{}" if isinstance(leaf, Pairs) else json.dumps(leaf, ensure_ascii=False)


def with_spans(node: list[Any], otherwise: Span = (0, 0)) -> Iterator[tuple[Any, Span]]:
    return zip(node, chain(getattr(node, "spans", ()), repeat(otherwise)), strict=False)


def _step(path: str, key: str) -> str:
    key = key if _PLAIN_KEY.fullmatch(key) else json.dumps(key, ensure_ascii=False)
    return f"{path}.{key}" if path else key


def _has_mapping(node: Any) -> bool:
    return isinstance(node, list) and not isinstance(node, Pairs) and any(isinstance(item, Pairs) for item in node)


def leaves(node: Any, path: str, nested: list[tuple[str, Any]] | None = None) -> Iterator[tuple[str, str]]:
    """A list of mappings is put into `nested` instead, if that is given."""
    if isinstance(node, Pairs) and node:
        for key, child in node:
            yield from leaves(child, _step(path, key), nested)
    elif nested is not None and _has_mapping(node):
        nested.append((path, node))
    elif isinstance(node, list) and node:
        for place, child in enumerate(node):
            yield from leaves(child, f"{path}[{place}]", nested)
    else:
        yield path, shown(node)


def walk(node: Any, whole: Collection[str] = (), path: str = "", span: Span = (0, 0)) -> Iterator[Record]:
    """Each item of a list is a record, and so is each value outside all lists. Keys are taken in sorted order.

    An item's place is not part of its name, so that losing one does not shift the rest.
    """
    if isinstance(node, Pairs) and node:
        name = Namer()
        for (key, child), lines in sorted(with_spans(node, span), key=lambda pair: pair[0][0]):
            place = _step(path, name(key))
            if isinstance(child, list) and child:
                yield Record(SECTION, place, {"name": key}, path).at(lines[0])
            yield from walk(child, whole, place, lines)
    elif isinstance(node, list) and node:
        for item, lines in with_spans(node, span):
            nested: list[tuple[str, Any]] = []
            fields = [(label or "value", leaf) for label, leaf in leaves(item, "", None if path in whole else nested)]
            named = next((leaf for wanted in _NAMES for label, leaf in fields if label == wanted), None)
            kind = "item" if isinstance(item, Pairs) else "element"
            yield record(kind, f"{path}[{named}]" if named else "", [("in", f"{path}[]"), *fields]).at(*lines)
            for place, items in sorted(nested, key=lambda pair: pair[0]):
                yield from walk(items, whole, f"{path}[].{place}", lines)
    else:
        yield Record("value", path, {"value": shown(node)}).at(*span)


def _below(entry: Record, path: str) -> bool:
    return (entry.key or entry.fields.get("in", "")).startswith((f"{path}.", f"{path}["))


def _moved(entry: Record, old: str, new: str) -> Record:
    fields = entry.fields | {"in": new + entry.fields["in"][len(old) :]} if "in" in entry.fields else entry.fields
    within = entry.within and new + entry.within[len(old) :]
    return replace(entry, key=entry.key and new + entry.key[len(old) :], fields=fields, within=within)


def _own_sections(records: list[Record], others: list[Record]) -> dict[int, list[Record]]:
    """The outermost sections that the other version lacks, by position, each with all that it holds."""
    known = {"", *(entry.key for entry in others if entry.kind == SECTION)}
    own = {entry.key for entry in records if entry.kind == SECTION} - known
    found = {}
    for place, section in enumerate(records):
        if section.kind == SECTION and section.key in own and section.within not in own:
            following = map(records.__getitem__, range(place + 1, len(records)))
            found[place] = list(takewhile(lambda entry, path=section.key: _below(entry, path), following))  # type: ignore[misc]
    return found


def align_sections(reference: list[Record], candidate: list[Record]) -> list[Record]:
    """A new section that holds half of a lost one's records is that section, renamed."""
    lost = _own_sections(reference, candidate)
    holders: defaultdict[tuple[str, Record], list[int]] = defaultdict(list)
    for place, held in lost.items():
        for entry in held:
            holders[reference[place].within, _moved(entry, reference[place].key, "")].append(place)
    found = list(candidate)
    for place, held in _own_sections(candidate, reference).items() if lost else []:
        section = candidate[place]
        olds = (holders[section.within, _moved(entry, section.key, "")][:_RIVALS] for entry in held)
        for old, count in Counter(old for some in olds for old in some if old in lost).most_common(1):
            if 2 * count >= max(len(held), len(lost[old])):
                del lost[old]
                back = [_moved(entry, section.key, reference[old].key) for entry in held]
                found[place : place + 1 + len(held)] = [replace(section, key=reference[old].key), *back]
    return found
