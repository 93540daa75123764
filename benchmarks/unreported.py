"""Checks that a report leaves no change out."""

import re
from collections import Counter

import click

from llm_decay.documents.comparing import Comparison
from llm_decay.documents.domain import lines_of
from llm_decay.documents.explaining import Compared
from llm_decay.documents.report import as_lines


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[A-Za-z]+|[0-9]+", re.sub(r"\\[nt]", " ", text)))


def unreported(file: Compared) -> list[str]:
    """What the whole report on a file fails to say."""
    old, new = (side.text if side else "" for side in (file.old, file.new))
    is_same = file.old and file.new and (old, file.old.sha256) == (new, file.new.sha256)
    if not (file.findings or file.notes or is_same):
        return ["that the files differ"]
    if not (file.is_text and file.old and file.new):
        return []
    olds = {line for found in (*file.findings, *file.notes) for line in found.old_lines}  # type: ignore[attr-defined]
    news = {line for found in (*file.findings, *file.notes) for line in found.new_lines}  # type: ignore[attr-defined]
    rests = [[x for at, x in enumerate(lines_of(text), 1) if at not in own] for text, own in ((old, olds), (new, news))]
    # This second check takes nothing from the report's own account of its lines.
    shown = click.unstyle("\n".join(as_lines(Comparison(file.scored.changes, [], [file.domain], [file]), whole=True)))
    was, now = _words(old), _words(new)
    absent = [word for word in ((was - now) + (now - was)).keys() - _words(shown).keys() if word not in shown]
    return ["lines that changed"] * (rests[0] != rests[1]) + [f"the word {word}" for word in absent]
