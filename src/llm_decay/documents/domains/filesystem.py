"""File listings: mode, size and path."""

from collections.abc import Iterator
from dataclasses import replace

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import by_pattern
from llm_decay.documents.records import Record

_LINES = {"comment": r"# ?(?P<text>.*)", "entry": r"(?P<mode>\d{3,6}|[-dl][-rwxst]{9}) (?P<size>\d+|-) (?P<key>.+)"}


def _read(text: str) -> Iterator[Record]:
    """Spaces inside a path are part of its name."""
    lines = text.split("\n")
    for entry in by_pattern(lines, _LINES):
        yield replace(entry, key=lines[entry.line - 1].split(None, 2)[2].rstrip()) if entry.kind == "entry" else entry


DOMAIN = Domain(
    _read,
    ordered=[],
    paper=lambda s: (
        s.recall("entry")
        * (0.3 * s.coverage("entry") + 0.45 * s.fields("entry", "mode") + 0.25 * s.fields("entry", "size"))
    ),
)
