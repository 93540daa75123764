"""Job listings: `[JOB-0001] title`, then `Key: value` lines."""

import re
from collections.abc import Iterator

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import RULED, by_pattern, unwrapped
from llm_decay.documents.records import Record, each, pieces, record, squeeze
from llm_decay.documents.shares import root_average

_LABEL = r"[A-Za-z][A-Za-z ]{0,30}:"
_WEIGHTS = {
    "salary": 0.25,
    "title": 0.15,
    "company": 0.15,
    "location": 0.15,
    "skills": 0.15,
    "type": 0.1,
    "posted": 0.05,
}


def _field(line: str) -> tuple[str, str]:
    label, given = line.split(":", 1) if re.match(_LABEL, line) else ("text", line)
    label, given = label.strip().lower(), given.strip()
    if label == "skills":
        return label, ", ".join(sorted(skill.strip() for skill in given.split(",")))
    return label, re.sub(r" ?/ ?| per ", "/", given) if label == "salary" else given


def _listing(piece: str) -> Iterator[Record]:
    if head := re.match(r"\[([\w-]+)\](.*)", piece):
        lines = filter(None, map(squeeze, unwrapped(piece[head.end() :], _LABEL)))
        yield record("job", head[1], [("title", squeeze(head[2])), *map(_field, lines)])
    else:
        yield from by_pattern(piece.split("\n"), {"heading": r"(?P<text>\W*\w.*)"})


DOMAIN = Domain(
    lambda text: each(_listing, pieces(text, rf"\[|{RULED}"), text),
    paper=lambda s: (
        (s.coverage("job") ** 2 * sum(weight * s.fields("job", name) for name, weight in _WEIGHTS.items()))
        * root_average(s.order(), s.coverage("job"))
    ),
)
