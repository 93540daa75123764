"""WIF weaving drafts, and any other INI file: a record for each entry."""

import configparser
import re
from collections.abc import Iterator
from functools import partial

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import take_comments
from llm_decay.documents.records import Namer, Record, each, record, squeeze

_KINDS = {"THREADING": "threading", "TREADLING": "treadling", "TIEUP": "tie-up", "COLOR TABLE": "colour"}
# A heading, or a line with those after it that are indented more deeply.
_ENTRY = re.compile(r"(?m)^[ \t]*\[[^\]\n]+\][ \t]*$|^([ \t]*+)\S.*(?:\n(?:[ \t]*+\n)*+\1[ \t]+\S.*)*")


def _read(text: str, is_draft: bool = True) -> Iterator[Record]:
    """A weaving draft ignores case, and the spaces in a list. Of another program's file, that is not known."""
    text, comments = take_comments(text, r"(?m:^[ \t]*[;#].*)", r"(?!)")
    parser, section, name = configparser.RawConfigParser(), "", Namer()
    parser.optionxform = str.lower if is_draft else str  # type: ignore[method-assign,assignment]

    def entries(lines: str) -> Iterator[Record]:
        nonlocal section, name
        if heading := re.fullmatch(r"\s*\[([^\]]+)\]\s*", lines):
            section, name = heading[1].strip().upper() if is_draft else heading[1], Namer()
            yield record("section", section)
            return
        parser.clear()
        parser.read_string(f"[_]\n{lines.lstrip('[')}")
        for key, given in parser.items("_"):
            given = squeeze(given).replace(", ", ",") if is_draft else "\n".join(filter(None, given.split("\n")))
            yield record(_KINDS.get(section, "setting"), name(key), {"value": given}, section)

    # One entry at a time, as the parser would reject a whole file for a key that stands twice.
    yield from each(entries, (entry[0] for entry in _ENTRY.finditer(text)), text)
    yield from comments


DOMAIN = Domain(
    _read,
    also=dict.fromkeys([".ini", ".cfg", ".desktop", ".service"], partial(_read, is_draft=False)),
    ordered=[],
    paper=lambda s: (
        0.3 * s("threading") + 0.3 * s("treadling") + 0.2 * s("tie-up") + 0.1 * s("colour") + 0.1 * s("setting")
    ),
)
