"""Markdown's inline text in one standard form, so that two ways to write the same emphasis or link are equal."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from llm_decay.documents.records import squeeze

# An escape stays apart from the character that it escapes.
_PARSER = MarkdownIt("commonmark").disable(["text_join"])
_HAS_MARKS = re.compile(r"[*_\\&`<]|  \n|\]\(")
_MARKS = {"em": "*", "strong": "**"}


def _target(token: Token, name: str) -> str:
    return f"]({token.attrs[name]}" + (f' "{token.attrs["title"]}")' if "title" in token.attrs else ")")


def _written(tokens: list[Token]) -> Iterator[str]:
    links = []
    for token in tokens:
        if token.type == "text_special" and token.info == "escape" and token.content not in "*_":
            yield token.markup
        elif token.type in ("text", "text_special"):
            yield re.sub(r"\*|<(?![\d\s=])", r"\\\g<0>", token.content)
        elif token.type == "code_inline":
            yield f"`{token.content}`".replace("  ", " \u2423")
        elif token.type == "link_open":
            links.append(_target(token, "href"))
            yield "["
        elif token.type == "link_close":
            yield links.pop()
        elif token.type == "image":
            yield f"![{token.content}{_target(token, 'src')}"
        else:
            yield _MARKS.get(token.tag) or {"softbreak": "\n", "hardbreak": "\\\n"}.get(token.type, token.content)


def standard(text: str) -> str:
    return squeeze("".join(_written(_PARSER.parseInline(text)[0].children or [])) if _HAS_MARKS.search(text) else text)
