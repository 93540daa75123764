"""OpenType feature files, through fontTools' lexer. Its parser would reject a whole file for one unknown class."""

from collections.abc import Iterator

from fontTools.feaLib.lexer import Lexer

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import statements, take_comments, tokens
from llm_decay.documents.records import Record, record
from llm_decay.documents.shares import average

_KINDS = {"languagesystem": "language system", "feature": "block", "lookup": "block", "table": "block"}
_SHORT = {"substitute": "sub", "position": "pos", "enumerate": "enum", "reversesub": "rsub"}
_WRITTEN = {Lexer.GLYPHCLASS: "@{}", Lexer.STRING: '"{}"', Lexer.CID: "\\{}", Lexer.FILENAME: "({})"}


def _words(line: str) -> list[str]:
    try:
        return [_WRITTEN.get(kind, "{}").format(word) for kind, word, _ in Lexer(line, "")]
    except Exception:
        return tokens(line)


def _describe(words: list[str]) -> Record:
    keyword = _SHORT.get(words[0], words[0])
    if keyword.startswith("@"):
        return record("class", keyword, {"glyphs": " ".join(words[1:])})
    kind = _KINDS.get(keyword, "rule" if words[1:] else "end")
    return record(kind, "", {"keyword": keyword, "arguments": " ".join(words[1:])})


def _read(text: str) -> Iterator[Record]:
    text, comments = take_comments(text, "#.*")
    yield from statements((word for line in text.split("\n") for word in [*_words(line), "\n"]), _describe)
    yield from comments


DOMAIN = Domain(
    _read,
    paper=lambda s: average(*(s.coverage(kind) * s(kind) for kind in ("language system", "class", "block", "rule"))),
)
