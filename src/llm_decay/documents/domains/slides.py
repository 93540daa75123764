"""Markdown, in which each second-level heading starts a slide, and [@(x,y)] places what stands before it."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import by_pattern
from llm_decay.documents.records import DEEPEST, Record, check_depth, layout, record, squeeze

# Without these two rules a link's definition stays a paragraph, and text stays as it was typed.
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": DEEPEST + 5}).disable(["reference", "inline"])
_PLACE = r"@\( ?(-?[\d.]+) ?, ?(-?[\d.]+) ?\)"


def _block(text: str, inside: list[str]) -> Iterator[Record]:
    for part in filter(None, map(squeeze, re.split(r"(?m)^(\[IMAGE:.*)$", text))):
        place = " ".join(map(",".join, re.findall(_PLACE, part))) or None
        if image := re.fullmatch(rf"\[IMAGE: ?(\S+) {_PLACE}\]", part):
            yield record("image", "", {"file": image[1], "position": place})
        else:
            kind = "slide" if inside == ["h2"] else "text"
            words = re.sub(rf" ?\[{_PLACE}\]", "", part)
            yield record(kind, "", {"text": words, "position": place, "in": " ".join(inside)})


def _read(text: str) -> Iterator[Record]:
    if front := re.match(r"---\n((?:.+\n)*?)---\n", text):
        yield from by_pattern(front[1].split("\n"), {"setting": r'(?P<key>[\w-]+): ?"?(?P<value>.*?)"?'})
        text = text[front.end() :]
    inside: list[str] = []
    for token in _MARKDOWN.parse(text):
        check_depth(token.level)
        if token.type == "inline":
            yield from (
                _block(token.content, inside) if token.content else [record("text", "", {"in": " ".join(inside)})]
            )
        elif token.nesting:
            inside = [*inside, token.tag] if token.nesting > 0 else inside[:-1]
            yield from [layout(f"item {token.info}")] if token.type == "list_item_open" else []
        elif token.type == "hr":
            yield layout("a ruled line")
        else:
            yield layout(f"{token.tag} {token.info}, {len(range(*token.map or [0]))} lines")
            yield from (record("code", "", {"text": line.rstrip()}) for line in token.content.splitlines())


DOMAIN = Domain(
    _read,
    unordered=["setting"],
    paper=lambda s: (
        (0.2 * s.coverage("slide") + 0.1 * s.order("slide") + 0.4 * s("slide, text", "text"))
        + (0.075 * s("image", "file") + 0.075 * s.order("image") + 0.15 * s("", "position"))
    ),
)
