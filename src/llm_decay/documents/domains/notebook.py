"""Jupyter notebooks: a record for each cell, line of source and output. Cells' ids and execution counts are free."""

from collections.abc import Iterator
from typing import Any

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.json_text import check_json, parse, read_json
from llm_decay.documents.readers.trees import Bare, Items, Pairs, Span, align_sections, leaves, walk, with_spans
from llm_decay.documents.records import Namer, Record, record

_FREE = ("id", "execution_count")


def _is_text(value: Any) -> bool:
    parts = value if isinstance(value, Items) and not isinstance(value, Pairs) else [value]
    return all(isinstance(part, str) and not isinstance(part, Bare) for part in parts)


def _joined(value: Any, key: str = "") -> Any:
    """The format lets a text be one string, or a list of its lines."""
    if isinstance(value, Pairs):
        return Pairs((name, _joined(child, name)) for name, child in value if name not in _FREE[1:])
    return "".join(value) if (key == "text" or "/" in key) and isinstance(value, Items) and _is_text(value) else value


def _source(value: Any, span: Span, within: str) -> Iterator[Record]:
    lines = "".join(value).removesuffix("\n").split("\n")
    spans = value.spans if isinstance(value, Items) and len(value) == len(lines) else [span] * len(lines)
    for line, own in zip(lines, spans, strict=True):
        yield from [record("line", "", {"text": line}, within).at(*own)] if any(value) else []


def _cell(cell: Pairs, span: Span, within: str) -> Iterator[Record]:
    own, inner = Pairs(), list[Record]()
    for (key, value), lines in sorted(with_spans(cell), key=lambda pair: pair[0][0] != "source"):
        if key == "source" and _is_text(value):
            inner += _source(value, lines, within)
        elif key == "outputs" and isinstance(value, Items) and not isinstance(value, Pairs):
            inner += (record("output", "", leaves(_joined(x), ""), within).at(*at) for x, at in with_spans(value))
        elif key not in _FREE:
            own.add((key, value), lines)
    entry = record("cell", "", leaves(own, "")).at(span[0], max([span[0], *(last for _, last in own.spans)]))
    entry.end_tag = span[1]
    return iter([entry, *inner])


def _read(text: str) -> Iterator[Record]:
    values, fault = parse(text)
    cells = dict(values[0]).get("cells") if not fault and values and isinstance(values[0], Pairs) else None
    if type(cells) is not Items or not all(isinstance(cell, Pairs) for cell in cells):
        yield from read_json(text)
        return
    name, rest = Namer(), Pairs()
    for cell, span in with_spans(cells):
        yield from _cell(cell, span, name("cell"))
    for pair, span in with_spans(values[0]):
        if pair[1] is not cells or not cells:
            rest.add(pair, span)
    yield from walk(rest) if rest else []


DOMAIN = Domain(_read, paper=None, unordered=["value"], align=align_sections, check=check_json)
