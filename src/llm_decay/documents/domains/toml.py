"""TOML. tomllib reads the values, and tree-sitter says where they are."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tree_sitter import Node, Parser

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.syntax import Grammar
from llm_decay.documents.readers.trees import Bare, Items, Pairs, Span, align_sections, walk
from llm_decay.documents.records import Record, check_depth, comment, syntax_error

_GRAMMAR = Grammar("toml")
_Path = tuple[str | int, ...]


def _keys(node: Node) -> Iterator[str]:
    level = tomllib.loads(f"{(node.text or b'').decode()} = 0")
    while level:
        [(key, level)] = level.items()
        yield key


class _Places:
    def __init__(self, root: Node) -> None:
        self.spans: dict[_Path, Span] = {}
        self.comments: list[Record] = []
        self._lengths: Counter[_Path] = Counter()
        self._visit(root, ())

    def _note(self, path: _Path, first: int, last: int) -> None:
        for end in range(1, len(path) + 1):
            self.spans[path[:end]] = self.spans.get(path[:end], (first,))[0], last

    def _table(self, node: Node) -> _Path:
        """A name in a header stands for the last table of an array."""
        *parents, name = _keys(node.named_children[0])
        path: _Path = ()
        for key in parents:
            path = (*path, key, self._lengths[*path, key] - 1) if self._lengths[*path, key] else (*path, key)
        if node.type == "table":
            return *path, name
        self._lengths[*path, name] += 1
        return *path, name, self._lengths[*path, name] - 1

    def _visit(self, parent: Node, path: _Path) -> None:
        check_depth(len(path))
        items = 0
        for node in parent.named_children:
            first, last = node.start_point[0] + 1, node.end_point[0] + 1
            if node.type == "comment":
                self.comments.append(comment((node.text or b"").decode()[1:]).at(first))
                continue
            place = path
            if node.type in ("table", "table_array_element"):
                self._note(place := self._table(node), first, first)
            elif node.type == "pair":
                self._note(place := (*path, *_keys(node.named_children[0])), first, last)
            elif parent.type == "array":
                self._note(place := (*path, items), first, last)
                items += 1
            self._visit(node, place)


def _converted(value: Any, path: _Path, spans: dict[_Path, Span]) -> Any:
    check_depth(len(path))
    if not isinstance(value, dict | list):
        return value if isinstance(value, str) else Bare(str(value).lower())
    found = Pairs() if isinstance(value, dict) else Items()
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        inner = _converted(child, (*path, key), spans)
        found.add((key, inner) if isinstance(value, dict) else inner, spans.get((*path, key), (0, 0)))
    return found


def _read(text: str) -> Iterator[Record]:
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        reason, _, place = str(error).rpartition(" (at ")
        line = re.match(r"line (\d+)", place)
        raise syntax_error(int(line[1]) if line else text.count("\n"), reason) from error
    places = _Places(Parser(_GRAMMAR.language).parse(text.encode()).root_node)
    yield from walk(_converted(values, (), places.spans)) if values else []
    yield from places.comments


DOMAIN = Domain(_read, paper=None, unordered=["comment", "value"], align=align_sections)
