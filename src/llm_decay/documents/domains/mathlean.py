"""Lean 4: a record for each declaration. Of a proof's indentation, only which lines are deeper than which counts."""

import re
from collections.abc import Iterator

from llm_decay.documents.domain import Domain
from llm_decay.documents.ordering import barriers
from llm_decay.documents.readers.code import spaced, take_comments
from llm_decay.documents.records import Record, each, pieces, record, typed_number

_MODIFIERS = r"(?:(?:@\[[^\]]*\]|private|protected|noncomputable|partial|unsafe|local|scoped|nonrec)\s+)*"
_DECLARATION = re.compile(
    rf"({_MODIFIERS})(theorem|lemma|def|abbrev|instance|structure|class|inductive|example|axiom|opaque|alias)\b"
    r"\s*([^\s(\[{:]*)(.*)",
    re.DOTALL,
)
_COMMAND = re.compile(
    rf"{_MODIFIERS}(?:(import)|(namespace|section|end)|open|variable|universe|set_option|attribute|notation|infix[lr]?|"
    r"prefix|postfix|macro|syntax|export|deriving|mutual|#\w+)\b"
)


def _spaced(text: str) -> str:
    return spaced(text, tidy=typed_number)


def _outline(text: str) -> str:
    first, *lines = [line for line in text.split("\n") if line.strip()] or [""]
    indents = [len(line) - len(line.lstrip()) for line in lines]
    levels = {indent: level for level, indent in enumerate(sorted(set(indents)), start=1)}
    return "\n".join(
        [_spaced(first), *("  " * levels[at] + _spaced(line) for at, line in zip(indents, lines, strict=True))]
    )


def _command(piece: str) -> Iterator[Record]:
    if found := _DECLARATION.match(piece):
        statement, defined, body = found[4].partition(":=")
        fields = {"keyword": _spaced(found[1] + found[2]), "statement": _spaced(statement + defined)}
        yield record("declaration", found[3], fields | {"body": _outline(body)})
    elif found := _COMMAND.match(piece):
        yield record("import" if found[1] else "section" if found[2] else "command", "", {"text": _spaced(piece)})
    else:
        raise ValueError(piece)


def _read(text: str) -> Iterator[Record]:
    text, comments = take_comments(text, r"--.*|/-(?s:.*?)(?:-/|\Z)")
    commands = [""]
    for piece in pieces(text, r"(?!where|termination_by|decreasing_by)[a-z@#]"):
        commands.append(commands.pop() + piece if re.fullmatch(r"@\[[^\]\n]*\]\s+", commands[-1]) else piece)
    yield from each(_command, commands, text)
    yield from comments


DOMAIN = Domain(
    _read,
    unordered=["import"],
    dependencies=barriers(lambda entry: entry.kind != "import"),
    paper=lambda s: (
        0.4 * s("declaration") + s.coverage("declaration") ** 2 * (0.25 * s("import") + 0.15 * s("section")) + 0.2 * s()
    ),
)
