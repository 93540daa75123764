"""METAR and TAF reports, with any headings between them."""

import math
import re
from collections.abc import Iterator

from metar.Metar import Metar

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import by_pattern
from llm_decay.documents.records import Record, each, record, squeeze

_REPORT = re.compile(r"(?:(METAR|SPECI|TAF) )?(?:(?:COR|AMD) )?([A-Z][A-Z\d]{3} \d{6}Z)")
# A forecast's keyword may have a line to itself, and so may each of its periods.
_LINES = r"(?m)^(?:TAF(?: AMD| COR)?[ \t]*\n)?.+(?:\n(?:[ \t]+\S|FM\d{6}|TEMPO |BECMG |PROB\d\d ).*)*"
_OTHERS = {"heading": r"(?:#+|={2,}) ?(?P<text>.*\w.*)", "metadata": r"(?P<key>[A-Za-z ]+): ?(?P<value>.*)"}
_DECODED = {"wind": "wind_speed", "visibility": "vis", "temperature": "temp", "dew point": "dewpt", "pressure": "press"}


def _report(line: str) -> Iterator[Record]:
    text = squeeze(line).rstrip("= ")
    if not (found := _REPORT.match(text)):
        yield from by_pattern([line], _OTHERS)
    elif found[1] == "TAF":
        periods = re.split(r" (?=FM\d{6}|TEMPO|BECMG|PROB\d\d)", text)
        yield record("forecast", found[2], [("period", period) for period in periods])
    else:
        # The decoder passes over groups that it does not know, so the report is kept beside what it found.
        decoded = Metar(text, month=1, year=2000, strict=False)
        fields = {name: getattr(decoded, attribute) for name, attribute in _DECODED.items()}
        yield record("observation", found[2], fields | {"report": text.removeprefix("METAR ")})


DOMAIN = Domain(
    lambda text: each(_report, re.findall(_LINES, text), text),
    paper=lambda s: (
        (s.coverage("observation, forecast") ** 2 * s.fields("observation, forecast"))
        * math.sqrt(0.6 * s.order() + 0.4 * s("heading, metadata"))
    ),
)
