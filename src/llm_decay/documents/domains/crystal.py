"""CIF: a record for each item, and for each row of a loop."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from gemmi import cif

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import take_comments
from llm_decay.documents.readers.tables import HEADER, align_tables
from llm_decay.documents.records import Record, attempt, each, line_finder, located, placed, record, squeeze, unparsed

_TEXT = r"(?m:^;(?s:.*?)(?:^;|\Z))"
_STRINGS = rf"""{_TEXT}|(?<!\S)'.*?(?:'(?!\S)|(?=\n))|(?<!\S)".*?(?:"(?!\S)|(?=\n))"""
_HEAD = r"(?i:loop_)(?:\s+_\S+)*"
_ITEM = re.compile(rf"(?:{_HEAD}|\S+)(?:\s+(?:{_STRINGS}|(?!_|(?i:loop_|data_))\S+))*")
_KINDS = {
    "cell": "cell",
    "symmetry|space_group": "symmetry",
    "atom_site_aniso": "anisotropy",
    "atom_site[_.]": "atom",
    "geom_bond": "bond",
    "geom_angle": "angle",
    "geom_hbond": "hydrogen bond",
    "": "metadata",
}


def _kind(tag: str) -> str:
    return next(kind for start, kind in _KINDS.items() if re.match(f"_(?:{start})", tag))


def _value(raw: str) -> str:
    """In quotes, ? and . are text, and not a value that is unknown."""
    return (
        raw
        if raw.strip("'\"") in ("?", ".")
        else squeeze(cif.as_string(raw))
        if raw[0] == ";"
        else str(cif.as_string(raw))
    )


def _item(text: str) -> Iterator[Record]:
    document = cif.read_string(f"data_x\n{text}\n")
    [item] = document.sole_block()
    if isinstance(item.pair, tuple | list):
        tag, raw = item.pair
        yield record(_kind(tag.lower()), tag.lower(), {"value": _value(raw)})
        return
    tags, values = [tag.lower() for tag in item.loop.tags], list(map(_value, item.loop.values))
    head, line = re.match(_HEAD, text)[0], line_finder(text)  # type: ignore[index]
    words = list(re.compile(rf"{_STRINGS}|\S+").finditer(text, len(head))) or list(re.finditer(r"\S+", text))
    yield record(HEADER, "", {"names": ", ".join(sorted(tags))}).at(1, line(len(head)))
    for start in range(0, len(values), len(tags)):
        first, last = (words[min(place, len(words) - 1)] for place in (start, start + len(tags) - 1))
        entry = record(_kind(tags[0]), "", zip(tags, values[start : start + len(tags)], strict=True))
        yield entry.at(line(first.start()), line(last.end()))


def _row_by_row(text: str) -> Iterator[Record]:
    """One short row makes the parser reject its whole loop."""
    head = re.match(rf"(?:{_HEAD})?", text)[0]  # type: ignore[index]
    if not head or text == head:
        return iter(unparsed(text))
    rows = text[len(head) :].split("\n")
    found = each(lambda row: (x.at(1) for x in _item(f"{head}\n{row}") if x.kind != HEADER), rows, text)
    return chain(placed([record(HEADER, "", {"names": ", ".join(sorted(head.lower().split()[1:]))})], head), found)


def _read(text: str) -> Iterator[Record]:
    text, comments = take_comments(text, r"(?<!\S)#.*", _STRINGS)
    block = ""
    for item, line in located(_ITEM.findall(text), text):
        if re.fullmatch(r"(?i:data_)\S+", item):
            yield record("block", block := item[5:]).at(line)
        else:
            yield from placed((replace(entry, within=block) for entry in attempt(_item, item, _row_by_row)), item, line)
    yield from comments


def _is_row(entry: Record) -> bool:
    return not entry.key and entry.kind in _KINDS.values()


DOMAIN = Domain(
    _read,
    ordered=["symmetry"],
    align=partial(align_tables, is_row=_is_row),
    paper=lambda s: (
        (0.05 * s("cell") + 0.05 * s("symmetry") + 0.3 * s("atom") + 0.1 * s("anisotropy") + 0.2 * s("bond"))
        + (0.1 * s("angle") + 0.1 * s("hydrogen bond") + 0.1 * s("metadata"))
    ),
)
