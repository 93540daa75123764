"""iCalendar: a record for each event or other component, and for each property of the calendar."""

import re
from collections.abc import Iterator

from icalendar.parser import Contentline

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Namer, Record, check_depth, record, unparsed
from llm_decay.documents.shares import root_average


def _component(name: str, fields: list[tuple[str, str]]) -> Record:
    return record("event" if name == "VEVENT" else "component", dict(fields).get("UID", name), fields)


def _read(text: str) -> Iterator[Record]:
    inside: list[str] = []
    fields: list[tuple[str, str]] = []
    name = Namer()
    for line in filter(str.strip, re.sub(r"\n[ \t]", "", text).split("\n")):
        try:
            label, parameters, given = Contentline(line.rstrip()).parts()
        except ValueError:
            yield from unparsed(line)
            continue
        label, nested = label.upper(), [part for part in inside if part != "VCALENDAR"]
        if label == "BEGIN":
            if nested[:1] == [given.upper()]:
                yield from [_component(nested[0], fields), *unparsed(f"BEGIN:{nested[0]}")]
                inside, nested = inside[: -len(nested)], []
            fields, name = (fields, name) if nested else ([], Namer())
            inside.append(name(given.upper()) if nested else given.upper())
            check_depth(len(inside))
            yield from [record("calendar")] if inside[-1] == "VCALENDAR" else []
        elif label == "END" and inside and inside[-1].partition("[")[0] == given.upper():
            yield from [_component(nested[0], fields)] if nested == inside[-1:] else []
            inside.pop()
        elif label == "END" or not inside:
            yield from unparsed(line)
        else:
            given = "".join([*(f"{key}={parameters[key]};" for key in sorted(parameters)), given])
            fields += [("/".join([*nested[1:], label]), given)] if nested else []
            yield from [] if nested else [record("property", label, {"value": given})]
    yield from [_component(inside[-1], fields)] if set(inside) - {"VCALENDAR"} else []
    yield from unparsed("\n".join(f"BEGIN:{part}" for part in inside))


DOMAIN = Domain(
    _read,
    ordered=[],
    paper=lambda s: (
        s.coverage("event") ** 2 * s.fields("event") * root_average(s.order(), s.fields("event", "CATEGORIES"))
    ),
)
