"""OpenQASM. Its reference parser takes seconds on a large program, so it only checks this reader in the tests."""

from collections.abc import Iterator

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import C_COMMENT, statements, take_comments, tokens
from llm_decay.documents.records import Record, record, typed_number

_KINDS = {"def": "subroutine", "gate": "gate", "const": "constant", "extern": "extern"}
_KINDS |= {"qubit": "qubits", "qreg": "qubits"}


def _describe(words: list[str]) -> Record:
    kind = _KINDS.get(words[0], "statement")
    key = "".join(words[1:2]) if kind in ("subroutine", "gate", "extern") else ""
    return record(kind, key, {"operation": words[0], "operands": " ".join(words[1:])})


def _read(text: str) -> Iterator[Record]:
    text, comments = take_comments(text, C_COMMENT)
    words = (word for line in text.split("\n") for word in [*tokens(line, tidy=typed_number), "\n"])
    yield from statements(words, _describe)
    yield from comments


DOMAIN = Domain(
    _read,
    paper=lambda s: (
        0.65 * s("subroutine, statement")
        + 0.1 * s("constant")
        + 0.1 * s("qubits")
        + 0.1 * s("extern")
        + 0.05 * s("gate")
    ),
)
