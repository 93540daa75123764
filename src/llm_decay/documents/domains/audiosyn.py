"""Csound's unified files: options, orchestra and score."""

import math
import re
from collections.abc import Iterator

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import C_COMMENT, spaced, take_comments
from llm_decay.documents.readers.lines import by_pattern
from llm_decay.documents.records import Record

_LINES = {
    "tag": r"(?P<key></?Cs\w+>)(?P<text>.+)?",
    "instrument": r"(?P<keyword>instr|opcode) (?P<key>.+)",
    "end": r"(?P<key>endin|endop)",
    "setting": r"(?P<key>sr|kr|ksmps|nchnls|0dbfs|A4) ?= ?(?P<value>.+)",
    "options": r"(?P<flags>-.+)",
    "table": r"f ?(?P<key>\d+) (?P<parameters>.+)",
    "event": r'i ?(?P<instrument>-?[\d.]+|"\w+")(?: (?P<start>\S+))?(?: (?P<duration>\S+))?(?P<parameters> .+)?',
    "statement": r"(?P<code>[\w#$].*)",
}


def _read(text: str) -> Iterator[Record]:
    text, comments = take_comments(text, rf";.*|{C_COMMENT}")
    lines = [line.replace("\\\n", "\n") for line in re.split(r"(?<!\\)\n", text)]
    yield from by_pattern(lines, _LINES, opens=["instrument"], closes=["end"], tidy=spaced)
    yield from comments


DOMAIN = Domain(
    _read,
    paper=lambda s: math.sqrt(
        (s.coverage("instrument") ** 2.5 * s("statement") * s.coverage("event") ** 2.5 * s.fields("event"))
        * (0.25 * s("table") + 0.15 * s("setting") + 0.25 * s("comment") + 0.25 * s.order() + 0.1 * s())
    ),
)
