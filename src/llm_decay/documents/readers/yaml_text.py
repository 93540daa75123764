"""YAML."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from llm_decay.documents.readers.trees import Bare, Items, Pairs, Span, exact_number, walk
from llm_decay.documents.records import MOST_RECORDS, Namer, PastLimit, Record, check_depth, comment, fault, unparsed

_RETRIES = 10


def read_yaml(text: str) -> list[Record]:
    """A line that the parser stops at is set aside, and the rest read again."""
    lines = text.split("\n")
    faults: list[Record] = []
    for _ in range(_RETRIES):
        try:
            return [*_documents("\n".join(lines)), *faults]
        except yaml.MarkedYAMLError as error:
            if "nesting depth" in str(error.problem):
                raise RecursionError from error
            mark = error.context_mark if re.search("flow|scalar|key", error.context or "") else error.problem_mark
            at = min(mark.line if mark else 0, len(lines) - 1)
            while at and not lines[at].strip():
                at -= 1
            faults.append(fault(at + 1, "" if faults else str(error.problem), lines[at].rstrip()))
            lines[at] = ""
    return [faults[0] if entry.line == faults[0].line else entry for entry in unparsed(text)]


def _comments(text: str) -> Iterator[Record]:
    """The parser drops them, so they are looked for in what lies between its tokens."""
    end = line = depth = 0
    for token in yaml.scan(text, yaml.CSafeLoader):
        kind = type(token).__name__
        depth += kind.endswith(("MappingStartToken", "SequenceStartToken"))
        depth -= kind.endswith(("MappingEndToken", "SequenceEndToken", "BlockEndToken"))
        check_depth(depth)
        between = text[end : token.start_mark.index]
        if getattr(token, "style", None) in ("|", ">"):
            between += text[token.start_mark.index : token.end_mark.index].partition("\n")[0]
        for at, part in enumerate(between.split("\n") if "#" in between else [], start=line + 1):
            yield from [comment(part.partition("#")[2]).at(at)] if "#" in part else []
        if token.end_mark.index >= end:
            end, line = token.end_mark.index, token.end_mark.line


def _documents(text: str) -> Iterator[Record]:
    yield from _comments(text)
    name, tree = Namer(), _Tree(text)
    for document in yaml.compose_all(text, yaml.CSafeLoader):
        value, span = tree.converted(document, 0, 0)
        yield from walk(value, path=name("").replace("[", "document["), span=span)


class _Tree:
    def __init__(self, text: str) -> None:
        self._text, self._room = text, MOST_RECORDS
        self._seen: set[yaml.Node] = set()
        self._line = 1

    def converted(self, node: yaml.Node, depth: int, alias_line: int) -> tuple[Any, Span]:
        """What an alias stands for has the lines of its anchor, and is given the last line that was read instead."""
        check_depth(depth)
        self._room -= 1
        if self._room < 0:
            raise PastLimit(f"has more than {MOST_RECORDS:,} values once its aliases are written out")
        alias_line = alias_line or self._line * (node in self._seen)
        self._seen.add(node)
        first = self._line = alias_line or node.start_mark.line + 1
        tag = node.tag.removeprefix("tag:yaml.org,2002:")
        inner: Any
        if isinstance(node, yaml.MappingNode):
            inner = Pairs()
            for key, child in node.value:
                name, (line, _) = self.converted(key, depth + 1, alias_line)
                value, (_, last) = self.converted(child, depth + 1, alias_line)
                inner.add((key.value if isinstance(key.value, str) else str(name), value), (line, last))
        elif isinstance(node, yaml.SequenceNode):
            inner = Items()
            for child in node.value:
                self._line += bool(inner) and not node.flow_style and child in self._seen
                inner.add(*self.converted(child, depth + 1, alias_line))
        else:
            inner = _scalar(tag, node.value)
            self._line += (
                0 if alias_line else self._text[node.start_mark.index : node.end_mark.index].rstrip().count("\n")
            )
        return inner if tag != node.tag else Pairs([(tag, inner)]), (first, self._line)


def _scalar(tag: str, written: str) -> str | None:
    if tag in ("int", "float") and re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", written):
        return exact_number(written)
    # `yes` and `on` stay apart from `true`: in YAML 1.2 they are strings.
    return written if tag == "str" else None if tag == "null" else Bare(written.lower() if tag == "bool" else written)
