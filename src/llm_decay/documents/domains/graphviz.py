"""DOT graphs. pydot takes seconds on a large one, so it only checks this reader in the tests."""

import re
from collections import deque
from collections.abc import Iterator

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import C_COMMENT, take_comments
from llm_decay.documents.records import Namer, Record, check_depth, number, record, squeeze, unparsed
from llm_decay.documents.shares import root_average

# In quotes, or an HTML label.
_STRINGS = r'"(?:\\(?s:.)|[^"\\])*"?|<(?:[^<>]|<[^<>]*>)*>'
_TOKEN = re.compile(rf"{_STRINGS}|->|--|-?[\w.]+|\S")
_ID = re.compile(r'(?s)".*"|<.*>|-?[\w.]+')


def _name(token: str) -> str:
    return token[1:-1] if token[0] == '"' else squeeze(token) if token[0] == "<" else number(token)


class _Graph:
    def __init__(self, text: str) -> None:
        self.words = deque(_TOKEN.findall(text))
        self.name = Namer()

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
                yield self.identifier(), self.take("=") and self.identifier()
                self.take(",", ";")
            if not self.take("]"):
                yield "(not closed)", ""

    def body(self, within: str, depth: int) -> Iterator[Record]:
        check_depth(depth)
        while self.words:
            first = self.peek().lower()
            if depth and self.take("}"):
                return
            if first in ("strict", "digraph", "subgraph", "{") or (first == "graph" and not depth):
                kind = " ".join(filter(None, [self.take("strict"), self.take("graph", "digraph", "subgraph")])).lower()
                name = self.identifier()
                yield record("subgraph" if depth else "graph", name, {"type": kind or "subgraph"}, within)
                yield from self.body(self.name(name) if depth else "", depth + 1) if self.take("{") else unparsed(kind)
            elif not depth or not (_ID.fullmatch(first) or first in ("->", "--", ";")):
                yield from unparsed(self.words.popleft())
            elif first in ("graph", "node", "edge"):
                yield from (record("default", f"{first} {key}", {"value": text}, within) for key, text in self.rest())
            elif self.peek(1) == "=":
                key, text = self.identifier(), self.take("=") and self.identifier()
                yield record("default", f"graph {key}", {"value": text}, within)
            elif not self.take(";"):
                ends, edges = [self.end()], []
                while arrow := self.take("->", "--"):
                    ends.append(self.end())
                    edges.append(f"{ends[-2]} {arrow} {ends[-1]}")
                fields = list(self.attributes())
                yield from (record("edge" if edges else "node", key, fields, within) for key in edges or ends)
        yield from unparsed("{" * bool(depth))

    def rest(self) -> list[tuple[str, str]]:
        self.words.popleft()
        return list(self.attributes()) or [("", "")]


def _read(text: str) -> Iterator[Record]:
    text, comments = take_comments(text, rf"{C_COMMENT}|(?m:^#.*)", _STRINGS)
    yield from _Graph(text).body("", 0)
    yield from comments


DOMAIN = Domain(
    _read,
    ordered=[],
    paper=lambda s: (
        (s.coverage("node") ** 2 * s.fields("node") * s.coverage("edge"))
        * root_average(s.fields("edge"), s("subgraph"))
    ),
)
