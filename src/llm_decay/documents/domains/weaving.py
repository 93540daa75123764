"""WIF weaving drafts, and any other INI file: a record for each entry."""

import configparser
import re
from collections.abc import Iterator
from dataclasses import replace

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import take_comments
from llm_decay.documents.records import Record, attempt, pieces, record, squeeze

_KINDS = {"THREADING": "threading", "TREADLING": "treadling", "TIEUP": "tie-up", "COLOR TABLE": "colour"}


def _read(text: str) -> Iterator[Record]:
    text, comments = take_comments(text, r"(?m:^[;#].*)", r"(?!)")
    parser, section = configparser.RawConfigParser(), ""

    def entries(lines: str) -> Iterator[Record]:
        parser.clear()
        parser.read_string(f"[_]\n{lines}")
        for key, given in parser.items("_"):
            yield record(_KINDS.get(section, "setting"), key, {"value": squeeze(given).replace(", ", ",")})

    # One entry at a time, as the parser would reject a whole file for a key that stands twice.
    for piece in pieces(text, r"\S"):
        if heading := re.fullmatch(r"\[([^\]]+)\]\s*", piece):
            yield record("section", section := heading[1].strip().upper())
        else:
            yield from (replace(entry, within=section) for entry in attempt(entries, piece.lstrip("[")))
    yield from comments


DOMAIN = Domain(
    _read,
    ordered=[],
    paper=lambda s: (
        0.3 * s("threading") + 0.3 * s("treadling") + 0.2 * s("tie-up") + 0.1 * s("colour") + 0.1 * s("setting")
    ),
)
