"""NOTAMs in ICAO's form."""

import re
from collections.abc import Iterator

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import RULED, by_pattern
from llm_decay.documents.records import Record, each, pieces, record, squeeze
from llm_decay.documents.shares import root_average

_NUMBER = r"\(?([A-Z]\d{1,4}/\d\d)\s"
_ITEMS = {"Q": "qualifiers", "A": "location", "B": "from", "C": "until", "D": "schedule", "E": "text"}
_ITEMS |= {"F": "lower limit", "G": "upper limit"}
_OTHERS = {"comment": r"# ?(?P<text>.*)", "metadata": r"(?P<key>[A-Za-z ]+): (?P<value>.*)"}


def _notam(piece: str) -> Iterator[Record]:
    if not (number := re.match(_NUMBER, piece)):
        yield from by_pattern(piece.split("\n"), _OTHERS)
        return
    kind, *items = re.split(r"(?<!\S)([QA-G])\)", piece[number.end() :])
    fields = [(_ITEMS[letter], squeeze(item)) for letter, item in zip(items[::2], items[1::2], strict=True)]
    yield record("notam", number[1], [("type", squeeze(kind)), *fields])


def _read(text: str) -> Iterator[Record]:
    return each(_notam, pieces(text, rf"\(?[A-Z]\d{{1,4}}/\d\d\s|#|{RULED}"), text)


DOMAIN = Domain(
    _read,
    paper=lambda s: (
        s.coverage("notam") ** 2
        * (
            0.3 * s.fields("notam", "type", "location", "from", "until")
            + (0.45 * s.fields("notam", "text") + 0.25 * s.fields("notam", "qualifiers"))
        )
        * root_average(s("metadata"), s.order())
    ),
)
