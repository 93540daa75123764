"""Python's content: a record for each statement and comment. delegate/score/behaviour.py runs its tests."""

import ast
import copy
import io
import tokenize
from collections.abc import Iterator
from typing import Any

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.syntax import Grammar
from llm_decay.documents.records import CODE, Namer, Record, attempt, comment, each, pieces, record

_BODIES = ("body", "cases", "handlers", "orelse", "finalbody")


def _first_line(node: Any) -> int:
    return min(part.lineno for part in [getattr(node, "pattern", node), *getattr(node, "decorator_list", [])])


def _statements(nodes: list[Any], within: str, lines: list[str]) -> Iterator[Record]:
    name = Namer()
    for node in nodes:
        bodies = {part: getattr(node, part) for part in _BODIES if getattr(node, part, None)}
        head = copy.copy(node)
        vars(head).update({part: [] for part in bodies})
        key, code, first = getattr(node, "name", None) or "", ast.unparse(head).strip(), _first_line(node)
        last = _first_line(next(iter(bodies.values()))[0]) - 1 if bodies else node.end_lineno
        while bodies and last > first and lines[last - 1].lstrip()[:1] in ("", "#"):
            last -= 1
        kind = "definition" if key and not isinstance(node, ast.ExceptHandler) else "statement"
        yield record(kind, key, {CODE: code}, within).at(first, last)
        place = name(f"{within}/{key or code[:60]}".lstrip("/")) if bodies else ""
        for part, body in bodies.items():
            yield from _statements(body, place if part == "body" else f"{place}/{part}", lines)


def _module(text: str) -> Iterator[Record]:
    try:
        tree = ast.parse(text)
    except MemoryError as error:
        raise RecursionError from error
    except SyntaxError as error:
        if error.msg.startswith("too many"):
            raise RecursionError from error
        raise
    yield from _statements(list(tree.body), "", text.split("\n"))
    for token in tokenize.generate_tokens(io.StringIO(text).readline) if "#" in text else []:
        if token.type == tokenize.COMMENT:
            yield comment(token.string[1:]).at(token.start[0])


DOMAIN = Domain(
    lambda text: attempt(_module, text, lambda text: each(_module, pieces(text, r"(?:async def|def|class) "), text)),
    paper=None,
    # `ast` knows only the syntax of the Python that runs it.
    fallback=Grammar("python", has_free_quotes=True),
)
