"""Formats made of tokens, comments and braces."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from llm_decay.documents.records import Namer, Record, check_depth, comment, fault, number, placed, unparsed

# Each ends at the end of its line or file if nothing closes it, so that no search starts over.
STRING = r'"(?:\\.|[^"\\\n])*"?'
BLOCK_COMMENT = r"/\*(?s:.*?)(?:\*/|\Z)"
C_COMMENT = rf"//.*|{BLOCK_COMMENT}"
_WORD = r"\.?\w+(?:\.\w+)*|->|--|[-+*/<>=!:]=|&&|\|\||<<|>>|\*\*|\+\+|::|<>|=>|\S"
_CLOSING = {"(": ")", "[": "]", "{": "}"}


def comment_text(written: str) -> str:
    """Without the marks that make it a comment."""
    enclosed = re.fullmatch(r"(?s)/\*(.*)\*/|/-(.*)-/|%\{(.*)%\}", written)
    return enclosed[enclosed.lastindex or 0] if enclosed else re.sub(r"^(?://|--|[#;%])", "", written)


def take_comments(text: str, comments: str, strings: str = STRING) -> tuple[str, list[Record]]:
    """The text without its comments, and those as records. Nothing inside `strings` is a comment, and lines stay."""
    found = []
    done, line = 0, 1

    def take(match: re.Match[str]) -> str:
        nonlocal done, line
        if match["comment"] is None:
            return match[0]
        done, line = match.start(), line + text.count("\n", done, match.start())
        found.append(comment(comment_text(match[0])).at(line, line + match[0].count("\n")))
        return " " + "\n" * match[0].count("\n")

    return re.sub(rf"(?P<comment>{comments})|{strings}", take, text), found


def tokens(text: str, strings: str = STRING, tidy: Callable[[str], str] = number) -> list[str]:
    return [tidy(token[0]) for token in re.finditer(rf"{strings}|{_WORD}", text)]


def check_brackets(words: Iterable[str]) -> None:
    check_depth(max(accumulate((word in _CLOSING) - (word in _CLOSING.values()) for word in words), default=0))


def spaced(text: str, strings: str = STRING, tidy: Callable[[str], str] = number) -> str:
    """Code with one space between tokens, however it was laid out."""
    return " ".join(tokens(text, strings, tidy))


def shell_words(text: str) -> str:
    """A command with single spaces, except inside quotes or after a backslash."""
    return re.sub(rf"({STRING}|'[^'\n]*'?|\\[ \t])|[ \t\n]+", lambda part: part[1] or " ", text).strip(" ")


def statements(words: Iterable[str], describe: Callable[[list[str]], Record]) -> Iterator[Record]:
    """A record for each statement that ends in a semicolon, and for each head of a block in braces.

    A line feed among the words counts a line.
    """
    blocks: list[tuple[str, int]] = []
    brackets: list[str] = []
    current: list[str] = []
    name, line, first = Namer(), 1, 1
    for word in words:
        if word == "\n":
            line += 1
            continue
        check_depth(len(blocks) + len(brackets))
        first = first if current else line
        is_list = word == "{" and (bool(brackets) or current[-1:] in (["="], ["in"]))
        if word in ("(", "[") or is_list:
            brackets.append(_CLOSING[word])
        elif brackets and word == brackets[-1]:
            brackets.pop()
        elif word in ("{", "}") or (word == ";" and brackets[-2:] != [")", "}"]):
            within = blocks[-1][0] if blocks else ""
            if word == "}" or brackets:
                yield from (entry.at(first, line) for entry in unparsed(" ".join(current)))
            else:
                yield replace(describe(current or [word]), within=within).at(first, line)
            if word == "{":
                blocks.append((name(" ".join([within, *current[:2]]).strip()), line))
            elif word == "}" and not (blocks and blocks.pop()):
                yield from placed(unparsed(word), word, line)
            current, brackets = [], []
            continue
        current.append(word)
    yield from (entry.at(first, line) for entry in unparsed(" ".join(current)))
    yield from (fault(opened, "'{' is never closed") for _, opened in blocks[-1:])
