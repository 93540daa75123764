"""Relays of images: each instruction and score, and where the contact sheet is."""

from collections.abc import Iterator

import pandas as pd

from llm_decay.core.plurals import counted
from llm_decay.core.transcripts import (
    Heading,
    Kind,
    Line,
    Question,
    StudyRun,
    ending,
    matched,
    picked,
    quoted,
    read_output,
    with_columns,
)
from llm_decay.delegate.image_settings import CONTROLS

IMAGE_TABLE = "delegate_image_steps"


def with_instructions(run: StudyRun, rows: pd.DataFrame) -> pd.DataFrame:
    found = matched(rows, ["interaction"], lambda job: read_output(run, job, "instructions.jsonl"))
    return with_columns(rows, found, instruction="instruction")


def _show(run: StudyRun, rows: pd.DataFrame, question: Question) -> Iterator[Line]:
    relays = rows.sort_values("interaction", kind="stable").groupby(["model", "photograph"])
    scores = relays["score"].last()
    yield (
        f"Rule: {counted(len(scores), 'relay')}, ranked by the last score. The typical relay has the median score, and "
        "the worst has the lowest. A score says how like the photograph an image is, from 0 to 1."
    )
    for rank, key in picked(-scores, question.cases):
        relay = with_instructions(run, relays.get_group(key))
        yield Heading(f"{rank} relay: model {key[0]}, item {key[1]}")
        if made := run.receipt(relay["receipt"].iloc[0]):
            yield f"Contact sheet: {made.folder}/contact_sheet.jpg. If it is not there, see docs/images.md."
        if is_control := relay["kind"].iloc[0] in CONTROLS:
            yield "This editor is a control. It reads no instruction, and makes no edit."
        for turn in relay.itertuples():
            label = "edit" if turn.direction == "forward" else "undo"
            yield from () if is_control else quoted(turn.instruction, label)
            if turn.status != "ok":
                yield f"Interaction {turn.interaction}: no image{ending(turn.status)}, and the relay ends here"
            elif turn.direction == "backward":
                yield f"Round trip {turn.interaction // 2}: score {turn.score:.2f}"


def _bearing(rows: pd.DataFrame, claim: Question) -> Question | None:
    if not claim.table.startswith("delegate_image"):
        return None
    return Question({"kind": claim.where.get("kind", ["pipeline", "endpoint"])})


IMAGE_RELAYS = Kind(
    "relays of images",
    lambda run, _: run.table(IMAGE_TABLE),
    ["model", "kind", "photograph"],
    _show,
    _bearing,
    {"item": "photograph"},
)
