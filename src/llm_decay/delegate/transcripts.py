"""Relays, with the diff of each round trip."""

from collections.abc import Iterator
from difflib import unified_diff
from itertools import islice
from typing import Any

import pandas as pd

from llm_decay.core.plurals import counted
from llm_decay.core.tables import Tables
from llm_decay.core.transcripts import (
    Heading,
    Kind,
    Line,
    Question,
    Quote,
    Record,
    StudyRun,
    ending,
    matched,
    meeting,
    picked,
    preferring,
    quoted,
    read_input,
    values_in,
    with_columns,
    with_ending,
)
from llm_decay.delegate.image_transcripts import IMAGE_RELAYS, IMAGE_TABLE, with_instructions
from llm_decay.delegate.settings import BASELINE, MAIN

TABLE = "delegate_steps"
_RELAY = ["model", "condition", "environment", "repeat"]
_OUTCOMES = ("kept", "altered", "missing", "invented")


def _with_environment(environment: Record, row: Any) -> Record:
    pair = next((pair for pair in environment.get("edits", []) if pair["name"] == row.edit), None)
    return {"seed": environment.get("seed"), "instruction": pair and pair[row.direction]["text"]}


def with_texts(run: StudyRun, rows: pd.DataFrame) -> pd.DataFrame:
    """`files` are those after the interaction, and `seed` those that the relay began with: texts by file name."""
    name = rows["environment"].iloc[0] if rows["environment"].nunique() == 1 else ""
    written = matched(rows, [*_RELAY, "interaction"], lambda job: read_input(run, job, "relays", "relays.jsonl", name))
    environments = matched(
        rows.assign(name=rows["environment"]),
        ["name"],
        lambda job: read_input(run, job, "environments", "environments.jsonl", name),
    )
    given = [_with_environment(*both) for both in zip(environments, rows.itertuples(), strict=True)]
    return with_columns(with_columns(rows, given, seed="seed", instruction="instruction"), written, files="files")


def tables(run: StudyRun) -> Tables:
    readers = {TABLE: with_texts, IMAGE_TABLE: with_instructions}
    return {name: read(run, rows) for name, read in readers.items() if (rows := run.table(name)) is not None}


def _bearing(rows: pd.DataFrame, claim: Question) -> Question | None:
    """A table of differences sets each condition against another, which its claims leave unsaid."""
    if claim.table.startswith("delegate_image"):
        return None
    if not claim.table.endswith("_differences"):
        return Question(claim.where, claim.sides)
    named = {column: claim.where[column] for column in ("condition", "ablation") if column in claim.where}
    changed = meeting(rows, named)
    sides = [{"condition": values_in(changed[column])} for column in ("against", "condition")]
    return Question({"model": values_in(changed["model"])}, sides)


def _show(run: StudyRun, rows: pd.DataFrame, question: Question) -> Iterator[Line]:
    if not {"condition", "ablation"} & set(question.where):
        rows = preferring(rows, rows["condition"] != BASELINE)
        rows = preferring(rows, rows["condition"] == MAIN)
    relays = rows.sort_values("interaction", kind="stable").groupby(_RELAY)
    scores = relays["score"].last()
    whole = preferring(scores, relays["status"].last() == "ok")
    whole = preferring(whole, whole.notna())
    conditions = " or ".join(values_in(rows["condition"]))
    yield (
        f"Rule: {counted(len(whole), 'relay')} of the {conditions} condition, ranked by the score after the last round "
        "trip. The typical relay has the median score, and the worst has the lowest."
        + (f" Left out: {len(scores) - len(whole):,} that ended early." if len(whole) < len(scores) else "")
    )
    yield (
        "In a round trip the model makes an edit and then, in a fresh call, undoes it. The score is how much of the "
        "starting document is left, from 0 to 1. In a diff, - marks a line that went and + a line that came."
    )
    if (rows["condition"] == BASELINE).all():
        yield "These relays are the baseline's, which calls no model and hands every file back as it came."
    for rank, key in picked(-whole, question.cases):
        relay = relays.get_group(key)
        model, condition, environment, repeat = key
        name = f"model {model}, task {relay['domain'].iloc[0]}, item {environment}, repeat {repeat}"
        score = "no score" if pd.isna(scores[key]) else f"score {scores[key]:.2f}"
        yield Heading(f"{rank} relay: {name}{f', condition {condition}' * (condition != MAIN)} ({score})")
        yield from _round_trips(list(with_texts(run, relay).itertuples()), question.full)


def _round_trips(turns: list[Any], full: bool) -> Iterator[Line]:
    before = turns[0].seed
    for name, text in (before or {}).items():
        yield f"Starting document, {name}:"
        yield Quote(text)
    for number, first in enumerate(range(0, len(turns), 2), start=1):
        there, last = turns[first], turns[first : first + 2][-1]
        if last.status == "ok" and last is not there:
            records = ", ".join(f"{getattr(last, outcome):.0f} {outcome}" for outcome in _OUTCOMES)
            yield f"Round trip {number}: score {last.score:.2f} (records: {records}); {_made(there)}"
        else:
            yield f"Round trip {number}: no score{ending(last.status)}, and the relay ends here"
        yield from quoted(there.instruction, "edit")
        if full and last is not there:
            yield from _diff(before, there.files, "edited")
        if last is not there:
            yield from quoted(last.instruction, "undo")
        if last.status == "ok":
            yield from _diff(before, last.files, "diff")
        elif last.files:
            yield from (Quote(text, "wrote") for text in last.files.values())
        before = last.files


def _made(there: Any) -> str:
    if not there.attempted:
        return "the edit was not attempted"
    if pd.isna(there.made):
        return "the edit was attempted"
    return "the edit was made" if there.made else "the edit was attempted, and not made as asked"


def _diff(before: dict[str, str] | None, after: dict[str, str] | None, label: str) -> Iterator[Line]:
    if before is None or after is None:
        return
    lines: list[str] = []
    for name in sorted(before | after):
        old, new = (files[name].removesuffix("\n").split("\n") if name in files else [] for files in (before, after))
        if old != new:
            fate = " (gone)" if name not in after else " (new)" if name not in before else ""
            lines += [f"{name}{fate}", *islice(unified_diff(old, new, n=1, lineterm=""), 2, None)]
    yield Quote("\n".join(lines), label) if lines else "  No line changed."


RELAYS = Kind(
    "relays",
    lambda run, _: with_ending(run.table(TABLE), _RELAY, "interaction"),
    [*_RELAY, "domain", "ablation", "ending"],
    _show,
    _bearing,
    {"task": "domain", "item": "environment"},
)
KINDS = [RELAYS, IMAGE_RELAYS]
