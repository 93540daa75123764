"""A comparison as a comment on a pull request. All that comes from a document or a file's name stands in code."""

import re
from collections.abc import Iterator

import click

from llm_decay.core.plurals import counted
from llm_decay.documents.comparing import Comparison
from llm_decay.documents.report import Writer, printable

# GitHub takes comments of up to 65,536 characters.
_CHARACTERS = 60_000


def _ticks(text: str, least: int) -> str:
    return "`" * max(least, *(len(run) + 1 for run in re.findall("`*", text)))


def _code(text: str) -> str:
    ticks, space = _ticks(text, 1), " " * ("`" in text)
    return f"{ticks}{space}{text}{space}{ticks}"


def as_markdown(comparison: Comparison, whole: bool = False) -> Iterator[str]:
    writer = Writer(comparison, whole)
    parts = [f"- :warning: {_code(problem)}" for problem in writer.problems()]
    parts += [f"{chr(10) * bool(parts)}**{writer.summary()}**"]
    summary = len(parts) - 1
    for file in writer.files:
        lines = "\n".join(map(click.unstyle, writer.of_file(file)))
        fence = _ticks(lines, 3)
        counts = f"{counted(len(file.findings), 'change')}, {counted(len(file.notes), 'note')}"
        parts.append(f"\n{_code(printable(file.new_path))}: {counts}\n\n{fence}diff\n{lines}\n{fence}")
    parts += [f"\nWarning: {_code(printable(warning))}" for warning in comparison.warnings]
    room, left_out = _CHARACTERS, 0
    for at, part in enumerate(parts):
        if whole or len(part) < room or at == summary:
            room -= len(part) + 1
            yield part
        else:
            left_out += 1
    if left_out or writer.is_cut:
        parts_gone = f", and lacks {left_out:,} of its files, problems and warnings" * bool(left_out)
        yield f"\nThis report is cut{parts_gone}. `--all` shows the rest."
