"""JSON and YAML: nested mappings and lists."""

import json
import re
from collections.abc import Collection, Iterator
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context
from typing import Any

import yaml

from llm_decay.documents.readers.code import C_COMMENT, STRING, check_brackets, take_comments
from llm_decay.documents.records import MOST_RECORDS, Namer, PastLimit, Record, check_depth, comment, record, unparsed

_EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN)
_JSON_TOKEN = re.compile(rf'{STRING}|[^\s"\[\]{{}}:,]+|\S')
_NAMES = ("id", "uid", "name", "title", "key")
_RETRIES = 10


class Pairs(list[tuple[str, Any]]):
    """A mapping as it is written, so that a key that stands twice is seen twice."""


class Bare(str):
    """A value that is not a string."""


def _number(written: str) -> Bare:
    exact = _EXACT.create_decimal(written).normalize(_EXACT)
    return Bare(f"{exact:f}" if abs(exact.adjusted()) < 30 else exact)


def _load(text: str) -> Any:
    return json.loads(text, object_pairs_hook=Pairs, parse_int=_number, parse_float=_number, parse_constant=Bare)


def _shown(leaf: Any) -> str:
    return leaf if isinstance(leaf, Bare) else "{}" if isinstance(leaf, Pairs) else json.dumps(leaf, ensure_ascii=False)


def _step(path: str, key: str) -> str:
    key = key if re.fullmatch(r"[\w$@-]+", key) else json.dumps(key, ensure_ascii=False)
    return f"{path}.{key}" if path else key


def _has_mapping(node: Any) -> bool:
    return isinstance(node, list) and not isinstance(node, Pairs) and any(isinstance(item, Pairs) for item in node)


def _leaves(node: Any, path: str, whole: bool, nested: list[tuple[str, Any]]) -> Iterator[tuple[str, str]]:
    """Unless `whole`, a list of mappings is put into `nested` instead."""
    if isinstance(node, Pairs) and node:
        for key, child in node:
            yield from _leaves(child, _step(path, key), whole, nested)
    elif _has_mapping(node) and not whole:
        nested.append((path, node))
    elif isinstance(node, list) and node:
        for place, child in enumerate(node):
            yield from _leaves(child, f"{path}[{place}]", whole, nested)
    else:
        yield path, _shown(node)


def walk(node: Any, whole: Collection[str] = (), path: str = "") -> Iterator[Record]:
    """Each item of a list is a record, and so is each value outside all lists. Keys are taken in sorted order.

    An item's place is not part of its name, so that losing one does not shift the rest.
    """
    if isinstance(node, Pairs) and node:
        for key, child in sorted(node, key=lambda pair: pair[0]):
            yield from walk(child, whole, _step(path, key))
    elif isinstance(node, list) and node:
        for item in node:
            nested: list[tuple[str, Any]] = []
            fields = [(name or "value", leaf) for name, leaf in _leaves(item, "", path in whole, nested)]
            named = next((leaf for name in _NAMES for label, leaf in fields if label == name), None)
            kind = "item" if isinstance(item, Pairs) else "element"
            yield record(kind, f"{path}[{named}]" if named else "", [("in", f"{path}[]"), *fields])
            for place, items in sorted(nested, key=lambda pair: pair[0]):
                yield from walk(items, whole, f"{path}[].{place}")
    else:
        yield record("value", path, {"value": _shown(node)})


def read_json(text: str, whole: Collection[str] = ()) -> Iterator[Record]:
    """`whole` names the lists whose items are one record each, whatever they hold."""
    text, comments = take_comments(text, C_COMMENT)
    words = _JSON_TOKEN.findall(text)
    check_brackets(words)
    try:
        yield from walk(_load(text), whole)
    except json.JSONDecodeError as error:
        rest = iter(words)
        faults = [text[max(error.pos - 30, 0) : error.pos + 30].replace("\n", " ").strip()]
        for part in _salvage(rest, faults, 0):
            yield from walk(part, whole) if isinstance(part, list) else unparsed(_shown(part))
        yield from unparsed("\n".join(faults))
    yield from comments


def _salvage(words: Iterator[str], faults: list[str], depth: int) -> list[Any]:
    """The values of a broken file, up to the next closing bracket: a lost comma should not lose the whole file."""
    check_depth(depth)
    found: list[Any] = []
    for word in words:
        if word in ("]", "}") and depth:
            break
        if word == "[":
            found.append(_salvage(words, faults, depth + 1))
        elif word == "{":
            found.append(_paired(_salvage(words, faults, depth + 1)))
        elif word not in (",", ":"):
            try:
                found.append(_load(word))
            except json.JSONDecodeError:
                found.append(Bare(word))
    return found


def _paired(values: list[Any]) -> Pairs:
    pairs, rest = Pairs(), iter(values)
    for key in rest:
        pairs.append((key, next(rest, Bare("(no value)"))) if isinstance(key, str) else ("(no key)", key))
    return pairs


def read_yaml(text: str) -> list[Record]:
    """A line that the parser stops at is set aside, and the rest read again."""
    lines = text.split("\n")
    faulty: list[str] = []
    for _ in range(_RETRIES):
        try:
            return [*_yaml("\n".join(lines)), *unparsed("\n".join(faulty))]
        except yaml.MarkedYAMLError as error:
            if "nesting depth" in str(error.problem):
                raise RecursionError from error
            mark = error.context_mark if re.search("flow|scalar|key", error.context or "") else error.problem_mark
            faulty.append(lines.pop(min(mark.line if mark else 0, len(lines) - 1)))
    return unparsed(text)


def _yaml(text: str) -> Iterator[Record]:
    """The parser drops comments, so they are looked for in what lies between its tokens."""
    end = depth = 0
    for token in yaml.scan(text, yaml.CSafeLoader):
        kind = type(token).__name__
        depth += kind.endswith(("MappingStartToken", "SequenceStartToken"))
        depth -= kind.endswith(("MappingEndToken", "SequenceEndToken", "BlockEndToken"))
        check_depth(depth)
        between = text[end : token.start_mark.index]
        if getattr(token, "style", None) in ("|", ">"):
            between += text[token.start_mark.index : token.end_mark.index].partition("\n")[0]
        yield from map(comment, re.findall(r"#(.*)", between))
        end = max(end, token.end_mark.index)
    name, room = Namer(), iter(range(MOST_RECORDS))
    for document in yaml.compose_all(text, yaml.CSafeLoader):
        yield from walk(_from_yaml(document, room, 0), path=name("").replace("[", "document["))


def _from_yaml(node: yaml.Node, room: Iterator[int], depth: int) -> Any:
    check_depth(depth)
    if next(room, None) is None:
        raise PastLimit(f"has more than {MOST_RECORDS:,} values once its aliases are written out")
    tag = node.tag.removeprefix("tag:yaml.org,2002:")
    inner: Any
    if isinstance(node, yaml.MappingNode):
        inner = Pairs(
            (key.value if isinstance(key.value, str) else str(_from_yaml(key, room, depth + 1)), converted)
            for key, child in node.value
            for converted in [_from_yaml(child, room, depth + 1)]
        )
    elif isinstance(node, yaml.SequenceNode):
        inner = [_from_yaml(child, room, depth + 1) for child in node.value]
    elif tag in ("int", "float") and re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", node.value):
        inner = _number(node.value)
    else:
        inner = node.value if tag == "str" else None if tag == "null" else Bare(node.value)
    return inner if tag != node.tag else Pairs([(tag, inner)])
