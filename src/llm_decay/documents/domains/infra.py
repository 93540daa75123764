"""Terraform's HCL: a record for each block, with its attributes as fields."""

from collections.abc import Iterator
from typing import Any

import hcl2
from lark import Token, UnexpectedInput

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import C_COMMENT, check_brackets, take_comments, tokens
from llm_decay.documents.records import (
    Namer,
    Record,
    attempt,
    check_depth,
    each,
    number,
    pieces,
    placed,
    record,
    syntax_error,
)
from llm_decay.documents.shares import root_average

_ASIDE = "new_line_or_comment"


def _words(node: Any) -> Iterator[str]:
    """A list may end in a comma, and an object may have none. So each element gets one of ours."""
    if isinstance(node, Token):
        yield number(node.strip())
    elif node.data == "string":
        yield "".join(_tokens(node))
    elif node.data != _ASIDE:
        children = [child for child in node.children if child and getattr(child, "data", None) != _ASIDE]
        for child, following in zip(children, [*children[1:], None], strict=False):
            if child != "," or not (node.data == "object" or following in (None, "]", ")")):
                yield from _words(child)
        yield from [","] if node.data == "object_elem" else []


def _tokens(node: Any) -> Iterator[Any]:
    return iter(node.scan_values(lambda leaf: isinstance(leaf, Token)))


def _lines(node: Any) -> tuple[int, int]:
    lines = [(x.line, x.line + x.rstrip().count("\n")) for x in _tokens(node) if x.line and x.strip()]
    return (lines[0][0], lines[-1][1]) if lines else (0, 0)


def _parts(node: Any, kind: str) -> list[Any]:
    return [child for child in node.children if getattr(child, "data", None) == kind]


def _attributes(body: Any) -> Iterator[tuple[str, str]]:
    for name, _, *rest in map(_words, _parts(body, "attribute")):
        yield name, " ".join(rest)


def _blocks(body: Any, within: str, depth: int) -> Iterator[Record]:
    check_depth(depth)
    name = Namer()
    for block in _parts(body, "block"):
        labels = block.children[: block.children.index("{")]
        key = " ".join(word.strip('"') for label in labels for word in _words(label))
        inner = _parts(block, "body")[0]
        yield record("nested block" if within else "block", key, _attributes(inner), within).at(*_lines(block))
        yield from _blocks(inner, name(f"{within} {key}".strip()), depth + 1)


def _file(text: str) -> Iterator[Record]:
    check_brackets(tokens(text))
    try:
        tree = hcl2.parses_to_tree(text)
    except UnexpectedInput as error:
        raise syntax_error(error.line, "unexpected text") from error
    body = _parts(tree, "body")[0]
    for node, (name, given) in zip(_parts(body, "attribute"), _attributes(body), strict=True):
        yield record("attribute", name, {"value": given}).at(*_lines(node))
    yield from _blocks(body, "", 0)
    for token in (token for aside in tree.find_data(_ASIDE) for token in _tokens(aside) if token.strip()):
        yield from placed(take_comments(str(token), rf"#.*|{C_COMMENT}")[1], token, token.line)


DOMAIN = Domain(
    lambda text: attempt(_file, text, lambda text: each(_file, pieces(text, r"\w"), text)),
    ordered=["nested block"],
    paper=lambda s: (
        s.coverage("block") ** 2 * s.fields("block, nested block") * root_average(s.recall("block"), 1, s("comment"))
    ),
)
