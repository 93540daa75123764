"""Makefiles. They are parsed, and never run."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

import tree_sitter_make
from tree_sitter import Language, Node, Parser

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import shell_words
from llm_decay.documents.records import Record, check_depth, comment, fault, placed, record, squeeze, unparsed

_LANGUAGE = Language(tree_sitter_make.language())
_BRANCHES = ("conditional", "else_directive", "elsif_directive")


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def _rule(head: re.Match[str], text: str) -> Iterator[Record]:
    target = squeeze(head[1])
    needs, _, command = head[3].partition(";")
    names = " ".join(sorted(needs.split()) if target == ".PHONY" else needs.split())
    fields = {"needs": names, "command": shell_words(command) or None}
    yield record("phony" if target == ".PHONY" else "rule", target + head[2], fields).at(1)
    for at, line in enumerate(text[head.end() :].split("\n"), start=1):
        if line.strip():
            kind = "recipe" if line.startswith("\t") else "directive"
            yield record(kind, "", {"text": shell_words(line)}, target).at(at)


def _records(node: Node) -> Iterable[Record]:
    text = _text(node)
    if node.type == "comment":
        return [comment(text[1:])]
    if node.type == "rule" and (head := re.match(r"([^:\n]*)(::?)(.*)", text)):
        return _rule(head, text)
    if node.type.endswith("_assignment") and (parts := re.match(r"([^=]*?)([:+?!]{0,2}=)(.*)", text, re.DOTALL)):
        # Make keeps the spaces at the end of a value.
        given = shell_words(parts[3]) + " " * bool(re.search(r"\S[ \t]+$", parts[3].rstrip("\n")))
        return [record("variable", squeeze(parts[1]), {"operator": parts[2], "value": given})]
    if node.type == "define_directive":
        lines = enumerate(text.rstrip().split("\n"), start=1)
        return [record("directive", "", {"text": "\t" * x.startswith("\t") + shell_words(x)}).at(at) for at, x in lines]
    if node.type == "ERROR":
        return unparsed(text)
    if node.is_missing:
        return [fault(1, f"'{node.type}' is missing")]
    return [record("directive", "", {"text": shell_words(text)})] if text.strip() else []


def _walk(parent: Node, depth: int) -> Iterator[Record]:
    check_depth(depth)
    for node in parent.children:
        if node.type in _BRANCHES:
            yield from _walk(node, depth + 1)
        else:
            yield from placed(_records(node), _text(node), node.start_point[0] + 1)


def _read(text: str) -> Iterator[Record]:
    lines = re.split(r"(?<!\\)\n", text)
    starts = list(accumulate((line.count("\n") + 1 for line in [*lines, "", ""]), initial=1))
    tree = Parser(_LANGUAGE).parse(re.sub(r"[ \t]?\\\n[ \t]*", " ", text).encode() + b"\n")
    if tree.root_node.type == "ERROR":
        return iter(unparsed(text))
    return (entry.at(starts[entry.line - 1], starts[entry.last] - 1) for entry in _walk(tree.root_node, 0))


def _spaces_for_a_tab(name: str, text: str, records: list[Record]) -> Record | None:
    """Make's "missing separator", which the grammar reads past."""
    for found in re.finditer(
        r"(?m)^[^\s#=][^#=\n]*:(?!=)[^=\n]*(?<!\\)\n(?:\t.*(?<!\\)\n)* +(?!#|if|else|endif)\S(?!.*[:=])", text
    ):
        return fault(text.count("\n", 0, found.end()) + 1, "a command starts with spaces, and needs a tab")
    return None


DOMAIN = Domain(
    _read,
    unordered=["comment", "phony"],
    check=_spaces_for_a_tab,
    paper=lambda s: (
        0.25 * s.coverage("rule") + 0.25 * s("rule") + 0.3 * s("recipe") + 0.15 * s("variable") + 0.05 * s("phony")
    ),
)
