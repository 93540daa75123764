"""Makefiles. They are parsed, and never run."""

import re
from collections.abc import Iterator

import tree_sitter_make
from tree_sitter import Language, Node, Parser

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Record, check_depth, comment, record, squeeze, unparsed

_LANGUAGE = Language(tree_sitter_make.language())
_BRANCHES = ("conditional", "else_directive", "elsif_directive")


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def _walk(parent: Node, depth: int) -> Iterator[Record]:
    check_depth(depth)
    for node in parent.children:
        text = _text(node)
        if node.type in _BRANCHES:
            yield from _walk(node, depth + 1)
        elif node.type == "comment":
            yield comment(text[1:])
        elif node.type == "rule" and (head := re.match(r"([^:\n]*)(::?)(.*)", text)):
            target = squeeze(head[1])
            needs = sorted(head[3].split()) if target == ".PHONY" else head[3].split()
            yield record("phony" if target == ".PHONY" else "rule", target + head[2], {"needs": " ".join(needs)})
            for line in filter(str.strip, text[head.end() :].split("\n")):
                is_command = line.startswith("\t")
                yield record("recipe" if is_command else "directive", "", {"text": squeeze(line)}, target)
        elif node.type.endswith("_assignment") and (parts := re.match(r"([^=]*?)([:+?!]{0,2}=)(.*)", text, re.DOTALL)):
            yield record("variable", squeeze(parts[1]), {"operator": parts[2], "value": squeeze(parts[3])})
        elif node.type == "ERROR":
            yield from unparsed(text)
        elif text.strip() or node.is_missing:
            yield record("directive", "", {"text": squeeze(text) or f"(no {node.type})"})


def _read(text: str) -> Iterator[Record]:
    tree = Parser(_LANGUAGE).parse(re.sub(r"\\\n[ \t]*", " ", text).encode() + b"\n")
    return iter(unparsed(text)) if tree.root_node.type == "ERROR" else _walk(tree.root_node, 0)


DOMAIN = Domain(
    _read,
    unordered=["comment", "phony"],
    paper=lambda s: (
        0.25 * s.coverage("rule") + 0.25 * s("rule") + 0.3 * s("recipe") + 0.15 * s("variable") + 0.05 * s("phony")
    ),
)
