"""SPICE netlists. spicelib keeps each line as text and loads matplotlib, so it would add only time."""

import re
from collections.abc import Iterator
from dataclasses import replace

from llm_decay.documents.domain import Domain
from llm_decay.documents.ordering import barriers
from llm_decay.documents.readers.code import spaced, take_comments
from llm_decay.documents.readers.lines import by_pattern
from llm_decay.documents.records import Record

_LINES = {
    "subcircuit": r"\.subckt (?P<key>\S+)(?P<ports>.*)",
    "control block": r"(?P<key>\.control)",
    "end": r"(?P<key>\.end[sc])(?P<name>.*)",
    "parameter": r"\.param (?P<key>\w+) ?=(?P<value>.+)",
    "directive": r"(?P<key>\.\w+)(?P<arguments>.*)",
    "instance": r"(?P<key>x\S*) (?P<nodes>.+)",
    "source": r"(?P<key>[vi]\S*) (?P<nodes>\S+ \S+) (?P<value>.+)",
    "element": r"(?P<key>[a-z]\S*)(?P<nodes>(?: [^ =]+){0,2})(?P<value> .+)?",
}
# Nothing after .end is read, and the others enclose lines.
_BARRIERS = (".end", ".endl", ".if", ".elseif", ".else", ".endif", ".alter")


def _read(text: str) -> Iterator[Record]:
    text, comments = take_comments(text, r"(?m:^[ \t]*\*.*)|;.*|(?<=\s)\$ .*")
    # SPICE ignores case, but a file's name does not.
    lines = [
        line if re.match(r"\s*\.(?i:inc|lib)", line) else line.lower()
        for line in (re.sub(r"(\n[ \t]*)\+", r"\1", part) for part in re.split(r"\n(?![ \t]*\+)", text))
    ]
    lines = [re.sub(r"^\s*\.[A-Z]+", lambda word: word[0].lower(), line) for line in lines]
    for entry in by_pattern(lines, _LINES, opens=["subcircuit", "control block"], closes=["end"], tidy=spaced):
        is_command = entry.within.startswith(".control") and entry.kind != "end"
        yield replace(entry, kind="control") if is_command else entry
    yield from comments


DOMAIN = Domain(
    _read,
    ordered=["control"],
    dependencies=barriers(lambda entry: entry.key in _BARRIERS),
    paper=lambda s: (
        (0.1 * s.coverage("subcircuit") + 0.1 * s("subcircuit") + 0.3 * s("element") + 0.2 * s("instance"))
        + (0.1 * s("source") + 0.1 * s("parameter") + 0.05 * s("control") + 0.05 * s("directive"))
    ),
)
