"""A comparison, for a person or for a program."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import click

from llm_decay.documents.comparing import Comparison
from llm_decay.documents.matching import ALTERED, INVENTED, KEPT, MISSING, Change
from llm_decay.documents.records import Record

_LOOKS = {ALTERED: ("~", "yellow"), MISSING: ("-", "red"), INVENTED: ("+", "green")}
_WIDTH = 160


def _fields(entry: Record) -> dict[str, Any]:
    return {"kind": entry.kind, "key": entry.key, "within": entry.within, "fields": entry.fields}


def as_json(comparison: Comparison) -> dict[str, Any]:
    changes = [
        {"file": change.file, "outcome": change.outcome, "note": change.note}
        | {side: entry and _fields(entry) for side, entry in (("before", change.before), ("after", change.after))}
        for change in comparison.changes
        if change.outcome != KEPT
    ]
    others = {"paper_like": comparison.paper_like, "domains": comparison.domains, "warnings": comparison.warnings}
    return {"score": comparison.score, **comparison.counts, **others, "changes": changes}


def _plain(text: str, start: int = 0) -> str:
    """One line's worth. A document may hold control characters, which a terminal would obey."""
    shown = "..." * bool(start) + text[start : start + _WIDTH] + "..." * (len(text) > start + _WIDTH)
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in shown)


def _title(entry: Record) -> str:
    name = entry.key or ", ".join(entry.fields.values())
    return _plain(f"{entry.kind} {name}".strip() + (f" (in {entry.within})" if entry.within else ""))


def _differences(change: Change, before: Record, after: Record) -> Iterator[str]:
    if change.note:
        yield _plain(change.note)
    old, new = ({"(name)": entry.key, "(in)": entry.within} | entry.fields for entry in (before, after))
    for name in old | new:
        if (was := old.get(name)) != (now := new.get(name)):
            same = next((at for at, (x, y) in enumerate(zip(was or "", now or "", strict=False)) if x != y), None)
            start = max((min(len(was or ""), len(now or "")) if same is None else same) - _WIDTH // 2, 0)
            was, now = ("(none)" if text is None else _plain(text, start) for text in (was, now))
            yield f"{_plain(name)}: {click.style(was, fg='red')} -> {click.style(now, fg='green')}"


def as_lines(comparison: Comparison) -> Iterator[str]:
    changed = (change for change in comparison.changes if change.outcome != KEPT)
    for file, changes in groupby(changed, lambda change: change.file):
        yield click.style(_plain(file), bold=True)
        for change in changes:
            sign, colour = _LOOKS[change.outcome]
            yield click.style(f"{sign} {_title(change.record)}", fg=colour)
            if change.before and change.after:
                yield from (f"    {line}" for line in _differences(change, change.before, change.after))
            elif change.record.key and change.record.fields:
                yield "    " + _plain(", ".join(f"{name}: {text}" for name, text in change.record.fields.items()))
    counts = ", ".join(f"{count:,} {outcome}" for outcome, count in comparison.counts.items())
    # Rounded down, so that only an intact document shows 1.
    score = int(comparison.score * 1000 + 1e-9) / 1000
    yield click.style(f"Score {score:.3f} as {', '.join(comparison.domains)}: {counts}.", bold=True)
