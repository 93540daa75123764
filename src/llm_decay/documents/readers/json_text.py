"""JSON, with comments and trailing commas, and JSON Lines."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from llm_decay.documents.readers.code import C_COMMENT, STRING, take_comments
from llm_decay.documents.readers.trees import Bare, Items, Pairs, exact_number, shown, walk, with_spans
from llm_decay.documents.records import Record, check_depth, each, fault, placed, unparsed

_TOKEN = re.compile(rf'{STRING}|[^\s"\[\]{{}}:,]+|\S|\n')
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,9})?")
_TRAILING_COMMA = re.compile(rf"({STRING})|(?<![\[{{,]),(?=\s*[\]}}])")


class _Values:
    """The `json` module says whether a text is valid, but not where its values are or what a broken one holds."""

    def __init__(self, text: str) -> None:
        self._words, self._line = iter(_TOKEN.findall(text)), 1

    def up_to_a_bracket(self, depth: int) -> Items:
        check_depth(depth)
        found = Items()
        for word in self._words:
            first = self._line
            if word == "\n":
                self._line += 1
            elif word in ("]", "}") and depth:
                break
            elif word in ("[", "{"):
                values = self.up_to_a_bracket(depth + 1)
                found.add(values if word == "[" else _paired(values), (first, self._line))
            elif word not in (",", ":"):
                found.add(_leaf(word), (first, first))
        return found


def _leaf(word: str) -> str:
    if word[0] != '"':
        return exact_number(word) if _NUMBER.fullmatch(word) else Bare(word)
    try:
        return str(json.loads(word))
    except json.JSONDecodeError:
        return Bare(word)


def _paired(values: Items) -> Pairs:
    pairs, rest = Pairs(), with_spans(values)
    for key, span in rest:
        if isinstance(key, str):
            value, (_, last) = next(rest, (Bare("(no value)"), span))
            pairs.add((key, value), (span[0], last))
        else:
            pairs.add(("(no key)", key), span)
    return pairs


def _fault(text: str) -> Record | None:
    try:
        json.loads(text, parse_int=len, parse_float=len)
    except json.JSONDecodeError as error:
        near = " ".join(text[max(error.pos - 10, 0) : error.pos + 10].split())
        return fault(min(error.lineno, text.rstrip().count("\n") + 1), error.msg.removesuffix(" at"), near)
    return None


def parse(text: str) -> tuple[Items, Record | None]:
    """The values at the top, of which a valid text has one, and its first fault."""
    values = _Values(text).up_to_a_bracket(0)
    found = _fault(text) if text.strip() else None
    return values, found and _fault(_TRAILING_COMMA.sub(lambda part: part[1] or " ", text))


def read_json(text: str, whole: Collection[str] = ()) -> Iterator[Record]:
    """`whole` names the lists whose items are one record each, whatever they hold."""
    text, comments = take_comments(text, C_COMMENT)
    values, first_fault = parse(text)
    for value, span in with_spans(values):
        if first_fault and not isinstance(value, list):
            yield from placed(unparsed(shown(value)), "", span[0])
        else:
            yield from walk(value, whole, span=span)
    yield from [first_fault] if first_fault else []
    yield from comments


def _line(text: str) -> Iterator[Record]:
    values, first_fault = parse(text)
    if first_fault:
        raise ValueError(text)
    return walk(values)


def read_json_lines(text: str) -> Iterator[Record]:
    return each(_line, text.split("\n"), text)


def check_json(name: str, text: str, records: Any) -> Record | None:
    """A file that was strict JSON breaks its programs if it gains a comment or a trailing comma."""
    return _fault(text) if name.lower().endswith((".json", ".geojson", ".ipynb")) else None
