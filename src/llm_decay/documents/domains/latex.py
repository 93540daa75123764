"""LaTeX, sentence by sentence, and its BibTeX."""

import re
from collections.abc import Iterator
from typing import Any

import bibtexparser
from bibtexparser import model
from pylatexenc import latexwalker

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import prose
from llm_decay.documents.records import Record, check_depth, comment, record, squeeze, unparsed

_APART = re.compile(
    r"(?:sub)*(?:section|paragraph)|chapter|part|documentclass|usepackage|title|author|(?:re)?newcommand"
)


def _landmarks(nodes: list[Any], depth: int) -> Iterator[tuple[int, int, str]]:
    """The span and kind of all that is not running text."""
    check_depth(depth)
    for node in filter(None, nodes):
        if node.isNodeType(latexwalker.LatexCommentNode):
            yield node.pos, node.pos + 1 + len(node.comment), "comment"
        elif node.isNodeType(latexwalker.LatexMacroNode) and _APART.fullmatch(node.macroname):
            yield node.pos, node.pos + node.len, "command"
        elif node.isNodeType(latexwalker.LatexEnvironmentNode) and node.nodelist:
            last = node.nodelist[-1]
            yield node.pos, node.nodelist[0].pos, "command"
            yield from _landmarks(node.nodelist, depth + 1)
            yield last.pos + last.len, node.pos + node.len, "command"


def _citations(sentence: str) -> dict[str, str | None]:
    return {"citations": ",".join(re.findall(r"\\cite\w{0,8}(?:\[[^\]]{0,80}\]){0,2}\{([^{}]*)\}", sentence)) or None}


def _tex(text: str) -> Iterator[Record]:
    done = 0
    for start, end, kind in _landmarks(latexwalker.LatexWalker(text).get_latex_nodes()[0], 0):
        if done <= start < end:
            yield from prose(text[done:start], _citations)
            yield record(kind, "", {"text": squeeze(text[start:end].removeprefix("%"))})
            done = end
    yield from prose(text[done:], _citations)


def _bib(text: str) -> Iterator[Record]:
    for given in bibtexparser.parse_string(text, parse_stack=[]).blocks:
        block = getattr(given, "ignore_error_block", None) or given
        if isinstance(block, model.Entry):
            fields = [
                (part.key.lower(), re.sub(r'^[{"](.*)["}]$', r"\1", squeeze(part.value))) for part in block.fields
            ]
            yield record("entry", block.key, [("@", block.entry_type), *fields])
        elif isinstance(block, model.ParsingFailedBlock):
            yield from unparsed(block.raw or "")
        else:
            yield comment(block.raw or "")


DOMAIN = Domain(
    _tex,
    also={".bib": _bib},
    unordered=["entry", "comment"],
    paper=lambda s: (
        0.35 * s("sentence", "text") + 0.25 * s("sentence", "citations") + 0.2 * s.coverage("entry") + 0.2 * s("entry")
    ),
)
