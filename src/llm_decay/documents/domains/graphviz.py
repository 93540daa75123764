"""DOT graphs. pydot takes seconds on a large one, so it only checks this reader in the tests."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import C_COMMENT, take_comments
from llm_decay.documents.records import (
    Namer,
    Record,
    check_depth,
    fault,
    line_finder,
    number,
    record,
    squeeze,
    unparsed,
)
from llm_decay.documents.shares import root_average

# In quotes, or an HTML label.
_STRINGS = r'"(?:\\(?s:.)|[^"\\])*"?|<(?:[^<>]|<[^<>]*>)*>'
_TOKEN = re.compile(rf"{_STRINGS}|->|--|-?[\w.]+|\S")
_ID = re.compile(r'(?s)".*"|<.*>|-?[\w.]+')
# A default is held against this many neighbours, so that the time stays linear.
_PASSED = 20
_UNCLOSED = "(not closed)"


def _name(token: str) -> str:
    """A name is no number: 1.1 and 1.10 are two nodes. Quotes make text of what looks like an HTML label."""
    return token[1:-1] if token[0] == '"' and token[1] != "<" else squeeze(token) if token[0] == "<" else token


def _setting(key: str, text: str) -> tuple[str, str]:
    return key, text if key.endswith(("label", "tooltip", "group", "id")) else number(text)


class _Graph:
    def __init__(self, text: str) -> None:
        found, line = list(_TOKEN.finditer(text)), line_finder(text)
        self.words = deque(word[0] for word in found)
        self.lines = [(line(word.start()), line(word.end())) for word in found]
        self.name = Namer()

    def since(self, left: int, entries: Iterable[Record]) -> Iterator[Record]:
        """Gives records the lines of all that was taken since `left` words were left."""
        return (entry.at(self.lines[-left][0], self.lines[-len(self.words) - 1][1]) for entry in entries)

    def peek(self, ahead: int = 0) -> str:
        return self.words[ahead] if ahead < len(self.words) else ""

    def take(self, *wanted: str) -> str:
        return self.words.popleft() if self.peek().lower() in wanted else ""

    def identifier(self) -> str:
        """With its port, if it has one."""
        parts = [_name(self.words.popleft())] if _ID.fullmatch(self.peek()) else []
        while self.peek() == ":" and _ID.fullmatch(self.peek(1)):
            parts += [self.words.popleft(), _name(self.words.popleft())]
        return "".join(parts)

    def end(self) -> str:
        """A node, or several in braces."""
        if not self.take("{"):
            return self.identifier()
        nodes = []
        while _ID.fullmatch(self.peek()):
            nodes.append(self.identifier())
            self.take(";", ",")
        return f"{{{' '.join(sorted(nodes))}{self.take('}')}"

    def attributes(self) -> Iterator[tuple[str, str]]:
        while self.take("["):
            while _ID.fullmatch(self.peek()) and self.peek(1) == "=":
                yield _setting(self.identifier(), self.take("=") and self.identifier())
                self.take(",", ";")
            if not self.take("]"):
                yield _UNCLOSED, ""

    def body(self, within: str, depth: int) -> Iterator[Record]:
        check_depth(depth)
        while left := len(self.words):
            first = self.peek().lower()
            if depth and self.take("}"):
                return
            if first in ("strict", "digraph", "subgraph", "{") or (first == "graph" and not depth):
                kind = " ".join(filter(None, [self.take("strict"), self.take("graph", "digraph", "subgraph")])).lower()
                name, opens = self.identifier(), self.take("{")
                entry = record("subgraph" if depth else "graph", name, {"type": kind or "subgraph"}, within)
                yield from self.since(left, [entry, *([] if opens else unparsed(kind))])
                yield from self.body(self.name(name) if depth else "", depth + 1) if opens else []
            else:
                found = self.statement(first, within, depth)
                is_open = any(_UNCLOSED in entry.fields or _UNCLOSED in entry.key for entry in found)
                yield from self.since(left, found + [fault(1, "'[' is never closed")] * is_open)
        yield from [fault(self.lines[-1][1], "'{' is never closed")] * bool(depth)

    def statement(self, first: str, within: str, depth: int) -> list[Record]:
        if not depth or not (_ID.fullmatch(first) or first in ("->", "--", ";")):
            return unparsed(self.words.popleft())
        if first in ("graph", "node", "edge"):
            return [record("default", f"{first} {key}", {"value": text}, within) for key, text in self.rest()]
        if self.peek(1) == "=":
            key, text = _setting(self.identifier(), self.take("=") and self.identifier())
            return [record("default", f"graph {key}", {"value": text}, within)]
        if self.take(";"):
            return []
        ends, edges = [self.end()], []
        while arrow := self.take("->", "--"):
            ends.append(self.end())
            edges.append(f"{ends[-2]} {arrow} {ends[-1]}")
        fields = list(self.attributes())
        return [record("edge" if edges else "node", key, fields, within) for key in edges or ends]

    def rest(self) -> list[tuple[str, str]]:
        self.words.popleft()
        return list(self.attributes()) or [("", "")]


def _read(text: str) -> Iterator[Record]:
    text, comments = take_comments(text, rf"{C_COMMENT}|(?m:^#.*)", _STRINGS)
    yield from _Graph(text).body("", 0)
    yield from comments


def _dependencies(records: list[Record]) -> Iterator[tuple[int, int]]:
    """A default for nodes or edges applies to those that come after it."""
    defaults: list[int] = []
    passed: list[int] = []
    for place, entry in enumerate(records):
        if entry.kind == "default" and not entry.key.startswith("graph"):
            defaults.append(place)
            yield from ((earlier, place) for earlier in passed[-_PASSED:])
        elif entry.kind in ("node", "edge"):
            passed.append(place)
            yield from ((default, place) for default in defaults[-_PASSED:])


DOMAIN = Domain(
    _read,
    ordered=[],
    dependencies=_dependencies,
    paper=lambda s: (
        (s.coverage("node") ** 2 * s.fields("node") * s.coverage("edge"))
        * root_average(s.fields("edge"), s("subgraph"))
    ),
)
