"""Terraform's HCL: a record for each block, with its attributes as fields."""

from collections.abc import Iterator
from typing import Any

import hcl2
from lark import Token

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import C_COMMENT, take_comments
from llm_decay.documents.records import Namer, Record, attempt, check_depth, each, number, pieces, record
from llm_decay.documents.shares import root_average

_ASIDE = "new_line_or_comment"


def _words(node: Any) -> Iterator[str]:
    """Commas are left out, as a list may end in one and an object may have none."""
    if isinstance(node, Token):
        yield from [number(node.strip())] if node != "," else []
    elif node.data == "string":
        yield "".join(node.scan_values(lambda leaf: isinstance(leaf, Token)))
    elif node.data != _ASIDE:
        for child in filter(None, node.children):
            yield from _words(child)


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
        yield record("nested block" if within else "block", key, _attributes(inner), within)
        yield from _blocks(inner, name(f"{within} {key}".strip()), depth + 1)


def _file(text: str) -> Iterator[Record]:
    tree = hcl2.parses_to_tree(text)
    body = _parts(tree, "body")[0]
    yield from (record("attribute", name, {"value": text}) for name, text in _attributes(body))
    yield from _blocks(body, "", 0)
    for aside in tree.find_data(_ASIDE):
        yield from take_comments("".join(map(str, aside.children)), rf"#.*|{C_COMMENT}")[1]


DOMAIN = Domain(
    lambda text: attempt(_file, text, lambda text: each(_file, pieces(text, r"\w"))),
    ordered=["nested block"],
    paper=lambda s: (
        s.coverage("block") ** 2 * s.fields("block, nested block") * root_average(s.recall("block"), 1, s("comment"))
    ),
)
