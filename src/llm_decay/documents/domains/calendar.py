"""iCalendar: a record for each event or other component, and for each property of the calendar."""

import re
from collections.abc import Iterator

from icalendar.parser import Contentline

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Namer, Record, check_depth, fault, located, placed, record, unparsed
from llm_decay.documents.shares import root_average


def _component(name: str, fields: list[tuple[str, str]]) -> Record:
    return record("event" if name == "VEVENT" else "component", dict(fields).get("UID", name), fields)


def _property(line: str) -> tuple[str, str]:
    """The value stays escaped, since an escaped comma is text and a plain one starts the next item of a list."""
    label, parameters, _ = Contentline(line).parts()
    given = re.sub(r'^(?:"[^"]*"|[^":])*:', "", line).replace("\\N", "\\n")
    return label.upper(), "".join([*(f"{key}={parameters[key]};" for key in sorted(parameters)), given])


def _read(text: str) -> Iterator[Record]:
    inside: list[str] = []
    fields: list[tuple[str, str]] = []
    name, first, last = Namer(), 1, 1
    for written, at in located(filter(str.strip, re.split(r"\n(?![ \t])", text)), text):
        last = at + written.count("\n")
        try:
            label, given = _property(re.sub(r"\n[ \t]", "", written).rstrip())
        except ValueError:
            yield from placed(unparsed(written), written, at)
            continue
        nested = [part for part in inside if part != "VCALENDAR"]
        if label == "BEGIN":
            if nested[:1] == [given.upper()]:
                yield from [_component(nested[0], fields).at(first, at - 1), fault(at, f"END:{nested[0]} is missing")]
                inside, nested = inside[: -len(nested)], []
            fields, name, first = (fields, name, first) if nested else ([], Namer(), at)
            inside.append(name(given.upper()) if nested else given.upper())
            check_depth(len(inside))
            if inside[-1] == "VCALENDAR":
                yield record("calendar").at(at)
            elif len(inside) == 1:
                yield fault(at, f"{inside[0]} stands outside the calendar")
        elif label == "END" and inside and inside[-1].partition("[")[0] == given.upper():
            yield from [_component(nested[0], fields).at(first, last)] if nested == inside[-1:] else []
            inside.pop()
        elif label == "END" or not inside:
            yield from placed(unparsed(written), written, at)
        else:
            fields += [("/".join([*nested[1:], label]), given)] if nested else []
            yield from [] if nested else [record("property", label, {"value": given}).at(at, last)]
    yield from [_component(inside[-1], fields).at(first, last)] if set(inside) - {"VCALENDAR"} else []
    yield from (fault(last, f"END:{part} is missing") for part in inside[-1:])


DOMAIN = Domain(
    _read,
    ordered=[],
    paper=lambda s: (
        s.coverage("event") ** 2 * s.fields("event") * root_average(s.order(), s.fields("event", "CATEGORIES"))
    ),
)
