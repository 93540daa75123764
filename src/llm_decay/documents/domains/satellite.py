"""Two-line element sets, with or without a line for the name."""

import re
from collections.abc import Iterator

from sgp4.earth_gravity import wgs72
from sgp4.io import twoline2rv

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import columns
from llm_decay.documents.records import Record, line_finder, record, squeeze, unparsed

_SET = re.compile(r"(?m)^(?:(?![12] \d)(.+)\n)?(1 .+)\n(2 .+)")
_FIRST = {
    "number": (2, 8),
    "designator": (9, 17),
    "epoch": (18, 32),
    "drag: first derivative": (33, 43),
    "drag: second derivative": (44, 52),
    "drag: b star": (53, 61),
}
_SECOND = {
    "number": (2, 7),
    "orbit: inclination": (8, 16),
    "orbit: ascending node": (17, 25),
    "orbit: eccentricity": (26, 33),
    "orbit: perigee": (34, 42),
    "orbit: mean anomaly": (43, 51),
    "orbit: mean motion": (52, 63),
    "revolution": (63, 68),
}


def _read(text: str) -> Iterator[Record]:
    line = line_finder(text)
    for found in _SET.finditer(text):
        name, first, second = found.groups("")
        fields = [("name", squeeze(name)), *columns(first, _FIRST).items(), *columns(second, _SECOND).items()]
        try:
            twoline2rv(first.rstrip(), second.rstrip(), wgs72)
        except (ValueError, ArithmeticError, TypeError):
            fields.append(("fault", "SGP4 cannot use it"))
        yield record("satellite", first[2:7], fields).at(line(found.start()), line(found.end()))
    yield from unparsed(_SET.sub(lambda found: "\n" * found[0].count("\n"), text))


DOMAIN = Domain(
    _read,
    paper=lambda s: (
        s.recall("satellite")
        * (
            (0.1 * s.fields("satellite", "name") + 0.1 * s.fields("satellite", "number", "designator"))
            + (0.15 * s.fields("satellite", "epoch") + 0.5 * s.fields("satellite", "orbit"))
            + 0.15 * s.fields("satellite", "drag")
        )
        * (0.9 + 0.1 * s.order())
        - 0.05 * (s.recall() - s.coverage())
    ),
)
