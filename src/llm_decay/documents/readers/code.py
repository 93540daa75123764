"""Formats made of tokens, comments and braces."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from llm_decay.documents.records import Namer, Record, check_depth, comment, number, unparsed

# Each ends at the end of its line or file if nothing closes it, so that no search starts over.
STRING = r'"(?:\\.|[^"\\\n])*"?'
BLOCK_COMMENT = r"/\*(?s:.*?)(?:\*/|\Z)"
C_COMMENT = rf"//.*|{BLOCK_COMMENT}"
_WORD = r"\.?\w+(?:\.\w+)*|->|--|[<>=!]=|\S"
_CLOSING = {"(": ")", "[": "]", "{": "}"}


def comment_text(written: str) -> str:
    """Without the marks that make it a comment."""
    enclosed = re.fullmatch(r"(?s)/\*(.*)\*/|/-(.*)-/|%\{(.*)%\}", written)
    return enclosed[enclosed.lastindex or 0] if enclosed else re.sub(r"^(?://|--|[#;%])", "", written)


def take_comments(text: str, comments: str, strings: str = STRING) -> tuple[str, list[Record]]:
    """The text without its comments, and those as records. Nothing inside `strings` is a comment."""
    found = []

    def take(match: re.Match[str]) -> str:
        if match["comment"] is None:
            return match[0]
        found.append(comment(comment_text(match[0])))
        return " "

    return re.sub(rf"(?P<comment>{comments})|{strings}", take, text), found


def tokens(text: str, strings: str = STRING) -> list[str]:
    return [number(token[0]) for token in re.finditer(rf"{strings}|{_WORD}", text)]


def check_brackets(words: Iterable[str]) -> None:
    check_depth(max(accumulate((word in _CLOSING) - (word in _CLOSING.values()) for word in words), default=0))


def spaced(text: str, strings: str = STRING) -> str:
    """Code with one space between tokens, however it was laid out."""
    return " ".join(tokens(text, strings))


def statements(words: Iterable[str], describe: Callable[[list[str]], Record]) -> Iterator[Record]:
    """A record for each statement that ends in a semicolon, and for each head of a block in braces."""
    blocks: list[str] = []
    brackets: list[str] = []
    current: list[str] = []
    name = Namer()
    for word in words:
        check_depth(len(blocks) + len(brackets))
        is_list = word == "{" and (bool(brackets) or current[-1:] in (["="], ["in"]))
        if word in ("(", "[") or is_list:
            brackets.append(_CLOSING[word])
        elif brackets and word == brackets[-1]:
            brackets.pop()
        elif word in (";", "{", "}"):
            if word == "}" or brackets:
                yield from unparsed(" ".join(current))
            else:
                yield replace(describe(current or [word]), within=blocks[-1] if blocks else "")
            if word == "{":
                blocks.append(name(" ".join([*blocks[-1:], *current[:2]])))
            elif word == "}" and not (blocks and blocks.pop()):
                yield from unparsed(word)
            current, brackets = [], []
            continue
        current.append(word)
    yield from unparsed(" ".join([*current, *("{" for _ in blocks)]))
