"""Python's content: a record for each statement and comment. delegate/score/behaviour.py runs its tests."""

import ast
import copy
import io
import tokenize
from collections.abc import Iterator

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Namer, Record, attempt, comment, each, pieces, record

_BODIES = ("body", "cases", "handlers", "orelse", "finalbody")


def _statements(nodes: list[ast.AST], within: str) -> Iterator[Record]:
    name = Namer()
    for node in nodes:
        bodies = {part: getattr(node, part) for part in _BODIES if getattr(node, part, None)}
        head = copy.copy(node)
        vars(head).update({part: [] for part in bodies})
        key = getattr(node, "name", None) or ""
        kind = "definition" if key and not isinstance(node, ast.ExceptHandler) else "statement"
        yield record(kind, key, {"code": ast.unparse(head).strip()}, within)
        if bodies:
            place = name(f"{within}/{key or ast.unparse(head).strip()[:60]}".lstrip("/"))
            for part, body in bodies.items():
                yield from _statements(body, place if part == "body" else f"{place}/{part}")


def _module(text: str) -> Iterator[Record]:
    try:
        tree = ast.parse(text)
    except MemoryError as error:
        raise RecursionError from error
    yield from _statements(list(tree.body), "")
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.COMMENT:
            yield comment(token.string[1:])


DOMAIN = Domain(
    lambda text: attempt(_module, text, lambda text: each(_module, pieces(text, r"(?:async def|def|class) "))),
    paper=None,
)
