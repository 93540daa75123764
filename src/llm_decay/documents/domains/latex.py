"""LaTeX, sentence by sentence, and its BibTeX."""

import re
from collections.abc import Iterator
from typing import Any

import bibtexparser
from bibtexparser import model
from pylatexenc import latexwalker

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import prose
from llm_decay.documents.records import (
    Record,
    check_depth,
    comment,
    fault,
    line_finder,
    located,
    placed,
    record,
    squeeze,
    unparsed,
)

_APART = re.compile(
    r"(?:sub)*(?:section|paragraph)|chapter|part|documentclass|usepackage|title|author|(?:re)?newcommand"
)
_VERBATIM = re.compile(r"[vV]erbatim\*?|lstlisting|minted|alltt")
_VERB = re.compile(r"\\verb\*?(\W).*?\1")
_INNER_COMMENT = re.compile(r"(?<!\\)%.*(?=\n)")
_BRACKET = re.compile(
    rf"\\begin\{{({_VERBATIM.pattern})\}}(?s:.*?)(?:\\end\{{\1\}}|\Z)|\\verb\*?(\W).*?\2|\\(?:url|href)\{{[^{{}}]*\}}"
    r"|\\(?P<side>begin|end)\{(?P<name>[^{}]*)\}|\\.|%.*|(?P<brace>[{}])"
)


def _landmarks(nodes: list[Any], depth: int) -> Iterator[tuple[int, int, str]]:
    """The span and kind of all that is not running text."""
    check_depth(depth)
    for node in filter(None, nodes):
        if node.isNodeType(latexwalker.LatexCommentNode):
            yield node.pos, node.pos + 1 + len(node.comment), "comment"
        elif node.isNodeType(latexwalker.LatexMacroNode) and _APART.fullmatch(node.macroname):
            yield node.pos, node.pos + node.len, "command"
        elif node.isNodeType(latexwalker.LatexEnvironmentNode) and _VERBATIM.fullmatch(node.environmentname):
            yield node.pos, node.pos + node.len, "verbatim"
        elif node.isNodeType(latexwalker.LatexEnvironmentNode) and node.nodelist:
            last = node.nodelist[-1]
            yield node.pos, node.nodelist[0].pos, "command"
            yield from _landmarks(node.nodelist, depth + 1)
            yield last.pos + last.len, node.pos + node.len, "command"


def _citations(sentence: str) -> dict[str, str | None]:
    return {"citations": ",".join(re.findall(r"\\cite\w{0,8}(?:\[[^\]]{0,80}\]){0,2}\{([^{}]*)\}", sentence)) or None}


def _marked(text: str) -> str:
    """Marks the white space that is not free: in \\verb, and at the end of a comment inside braces or mathematics."""
    text = _VERB.sub(lambda verb: verb[0].replace(" ", "\u2423"), text)
    return _INNER_COMMENT.sub("\\g<0>\u21b5", text)


def _tex(text: str) -> Iterator[Record]:
    done, line = 0, line_finder(text)
    for start, end, kind in [*_landmarks(latexwalker.LatexWalker(text).get_latex_nodes()[0], 0), (len(text), -1, "")]:
        if done <= start and start != end:
            yield from placed(prose(_marked(text[done:start]), _citations), text[done:start], line(done))
            written, done = text[start:end], end
            if kind == "verbatim":
                for at, part in enumerate(written.split("\n"), start=line(start)):
                    yield record(kind, "", {"text": part.rstrip()}).at(at)
            elif kind:
                # A comment that touches a word takes away the space that the line break would give.
                joins = "yes" if kind == "comment" and text[start - 1 : start].strip() else None
                entry = record(kind, "", {"text": squeeze(_marked(written).removeprefix("%")), "joins lines": joins})
                yield from placed([entry], written, line(start))


def _unbalanced(name: str, text: str, records: list[Record]) -> Record | None:
    """The parser reads past a brace or an environment that is never closed."""
    inside: list[re.Match[str]] = []
    for mark in _BRACKET.finditer(text) if not name.lower().endswith(".bib") else []:
        if mark["brace"] == "{" or mark["side"] == "begin":
            inside.append(mark)
        elif mark["brace"] or mark["side"]:
            if not inside or inside[-1]["name"] != mark["name"]:
                stray = inside[-1] if inside and mark["side"] else mark
                return fault(text.count("\n", 0, stray.start()) + 1, f"{stray[0]} has no partner")
            inside.pop()
    return fault(text.count("\n", 0, inside[-1].start()) + 1, f"{inside[-1][0]} is never closed") if inside else None


def _field(text: str) -> str:
    """Without braces or quotes, a word is the name of a macro."""
    text = squeeze(text)
    return text if text.isdigit() else text[1:-1] if re.fullmatch(r'[{"].*["}]', text) else f"@string {text}"


def _block(block: Any) -> list[Record]:
    if isinstance(block, model.Entry):
        fields = [(part.key.lower(), _field(part.value)) for part in block.fields]
        return [record("entry", block.key, [("@", block.entry_type), *fields])]
    return unparsed(block.raw or "") if isinstance(block, model.ParsingFailedBlock) else [comment(block.raw or "")]


def _bib(text: str) -> Iterator[Record]:
    blocks = bibtexparser.parse_string(text, parse_stack=[]).blocks
    for given, (written, line) in zip(blocks, located((block.raw or "" for block in blocks), text), strict=True):
        yield from placed(_block(getattr(given, "ignore_error_block", None) or given), written, line)


DOMAIN = Domain(
    _tex,
    also={".bib": _bib},
    unordered=["entry", "comment"],
    check=_unbalanced,
    paper=lambda s: (
        0.35 * s("sentence", "text") + 0.25 * s("sentence", "citations") + 0.2 * s.coverage("entry") + 0.2 * s("entry")
    ),
)
