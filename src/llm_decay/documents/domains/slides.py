"""Markdown, in which each second-level heading starts a slide, and [@(x,y)] places what stands before it."""

import re
from collections.abc import Iterator
from itertools import chain, repeat

from markdown_it import MarkdownIt
from markdown_it.token import Token

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.inline import standard
from llm_decay.documents.readers.tables import HEADER, ROW, align_tables
from llm_decay.documents.readers.trees import align_sections
from llm_decay.documents.readers.yaml_text import read_yaml
from llm_decay.documents.records import DEEPEST, Namer, Record, check_depth, fault, layout, located, placed, record

# Without these two rules a link's definition stays a paragraph, and text stays as it was typed.
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": DEEPEST + 5}).enable("table").disable(["reference", "inline"])
_PLACE = r"@\( ?(-?[\d.]+) ?, ?(-?[\d.]+) ?\)"
# Each of these must keep its line: an image, a link's definition, or the mark of a directive.
_APART = r"(?m)^(\[IMAGE:.*|\[[^\]^\n]+\]:[ \t]*\S.*|:::.*|!!!.*|\+\+\+|\$\$)$"
_FRONT = re.compile(r"---\n(?!\n)((?s:.*?)\n)(?:---|\.\.\.)[ \t]*\n|\+\+\+\n((?s:.*?)\n)\+\+\+\n")


def _block(text: str, inside: list[str]) -> Iterator[Record]:
    for written, line in located(re.split(_APART, text), text):
        part = standard(written.strip(" \t\n"))
        place = " ".join(map(",".join, re.findall(_PLACE, part))) or None
        if image := re.fullmatch(rf"\[IMAGE: ?(\S+) {_PLACE}\]", part):
            yield from placed([record("image", "", {"file": image[1], "position": place})], written, line)
        elif part or not text:
            fields = {"text": re.sub(rf" ?\[{_PLACE}\]", "", part), "position": place, "in": " ".join(inside)}
            yield from placed([record("slide" if inside == ["h2"] else "text", "", fields)], written, line)


def _table(tokens: Iterator[Token], lines: list[str], within: str) -> Iterator[Record]:
    """Takes the tokens up to the table's end."""
    names: list[str] = []
    cells: list[str] = []
    styles, line = [], 0
    while (token := next(tokens)).type != "table_close":
        if token.type == "tr_open":
            cells, line = [], (token.map or [0])[0] + 1
        elif token.type == "th_open":
            styles.append(str(token.attrs.get("style", "")).removeprefix("text-align:"))
        elif token.type == "inline":
            cells.append(standard(token.content))
        elif token.type == "tr_close" and not names:
            names = list(map(Namer(), (cell or "column" for cell in cells)))
            fields = {"names": " | ".join(cells), "alignment": " | ".join(styles) if any(styles) else None}
            yield record(HEADER, "", fields, within).at(line, line + 1)
        elif token.type == "tr_close":
            # The parser drops the cells for which there is no column.
            extra = re.split(r"(?<!\\)\|", lines[line - 1].strip(" \t>").removeprefix("|"))[len(names) :]
            cells += [cell.strip() for cell in extra if cell.strip()]
            yield record(ROW, "", zip(chain(names, repeat("(extra)")), cells, strict=False), within).at(line)


def _code(token: Token, first: int, last: int, inside: list[str]) -> Iterator[Record]:
    lines, is_fence = token.content.removesuffix("\n").split("\n") if token.content else [], token.type == "fence"
    entry = record("fence", "", {"language": token.info.strip(), "in": " ".join(inside)}) if is_fence else None
    yield layout(f"a block of {len(lines)} lines of {token.tag or 'HTML'}").at(first, last)
    if entry:
        entry.end_tag = last
        yield entry.at(first)
    for at, line in enumerate(lines, start=first + is_fence):
        yield record("code", "", {"text": line.rstrip()}).at(at)
    if is_fence and last < first + len(lines) + 1:
        yield fault(first, "a code fence is never closed")


def _front_matter(front: re.Match[str]) -> Iterator[Record]:
    if front[1]:
        return placed(read_yaml(front[1]), front[1], 2)
    return (record("code", "", {"text": line}).at(at) for at, line in enumerate(front[0].splitlines(), start=1))


def _read(text: str) -> Iterator[Record]:
    if (front := _FRONT.match(text)) and re.search(r"(?m)^[\w\"'-]+ ?[:=]", front[0]):
        yield from _front_matter(front)
        text = "\n" * front[0].count("\n") + text[front.end() :]
    inside: list[str] = []
    tokens, lines, name = iter(_MARKDOWN.parse(text)), text.split("\n"), Namer()
    for token in tokens:
        check_depth(token.level)
        start, last = token.map or (0, 0)
        if token.type == "inline":
            yield from placed(_block(token.content, inside), token.content, start + 1)
        elif token.type == "table_open":
            yield from _table(tokens, lines, name("table"))
        elif token.nesting:
            inside = [*inside, token.tag] if token.nesting > 0 else inside[:-1]
            yield from [layout(f"item {token.info}".strip()).at(start + 1)] if token.type == "list_item_open" else []
            yield from [layout("a new list").at(start + 1)] if token.type.endswith("list_open") else []
        elif token.type == "hr":
            yield layout("a ruled line").at(start + 1)
        else:
            yield from _code(token, start + 1, last, inside)


DOMAIN = Domain(
    _read,
    unordered=["value"],
    align=lambda reference, candidate: align_tables(reference, align_sections(reference, candidate)),
    paper=lambda s: (
        (0.2 * s.coverage("slide") + 0.1 * s.order("slide") + 0.4 * s("slide, text", "text"))
        + (0.075 * s("image", "file") + 0.075 * s.order("image") + 0.15 * s("", "position"))
    ),
)
