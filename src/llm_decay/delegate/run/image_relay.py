"""Has one editor make and undo edits of one photograph, and scores each round trip."""

import hashlib
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from PIL import Image

from llm_decay.core.progress import progress
from llm_decay.core.records import write_records
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.delegate.image_settings import CONTROLS, ImageRelay
from llm_decay.delegate.prepare.photographs import ImageEdit, edits_of, load_photograph
from llm_decay.delegate.prepare.schedules import in_shuffled_laps
from llm_decay.delegate.run.image_editors import LocalEditor
from llm_decay.delegate.run.image_endpoint import RemoteEditor
from llm_decay.delegate.run.image_requests import as_image, as_text, edit_request
from llm_decay.delegate.score.contact_sheet import contact_sheet
from llm_decay.delegate.score.images import WEIGHTS, score_image
from llm_decay.models.interface import Backend, Reply, Status
from llm_decay.models.scheduler import Chain, Scheduler
from llm_decay.models.store import ReplyStore


class Turn(NamedTuple):
    edit: str
    direction: str
    instruction: str
    reply: Reply

    @property
    def image(self) -> Image.Image | None:
        return as_image(self.reply.text) if self.reply.status is Status.OK else None


def run_image_relay(edits: Path, weights: Path | None, settings: ImageRelay, step: Step) -> None:
    """Write delegate_image_steps.csv, instructions.jsonl and contact_sheet.jpg. Whole images go by the replies."""
    pairs = edits_of(settings.photograph, edits)
    photograph = load_photograph(settings.photograph, edits, settings.side)
    backend: Backend = RemoteEditor(settings.model) if settings.model else LocalEditor(settings.editor, weights)
    with (
        closing(ReplyStore(step.keep)) as store,
        progress(f"{settings.name}, {settings.photograph}", 2 * settings.round_trips, "image") as bar,
    ):
        scheduler = Scheduler(backend, store, settings.seed, settings.budget, bar.update)
        ((_, turns),) = scheduler.run([(settings.photograph, _relay(photograph, pairs, settings))])
    step.facts |= backend.facts | scheduler.usage.facts()

    rows = list(_rows(photograph, turns, settings))
    table = pd.DataFrame(rows)
    write_table(table.drop(columns="instruction"), step.out / "delegate_image_steps.csv", digits=6)
    write_records(table[["interaction", "instruction"]].to_dict("records"), step.out / "instructions.jsonl")
    shown = [("start", photograph), *((_caption(row), turn.image) for row, turn in zip(rows, turns, strict=True))]
    contact_sheet(shown).save(step.out / "contact_sheet.jpg", quality=80)
    (folder := step.keep / f"{settings.photograph}-{step.recipe or 'by-hand'}").mkdir(exist_ok=True)
    for interaction, (_, image) in enumerate(shown):
        if image:
            image.save(folder / f"{interaction:02}.png")


def _relay(photograph: Image.Image, pairs: list[ImageEdit], settings: ImageRelay) -> Chain[list[Turn]]:
    """Each call sees the last image alone, at the size that the editor gave it. A reply without one ends the relay."""
    image, turns = as_text(photograph), []
    for edit in islice(in_shuffled_laps(pairs, settings.seed, settings.photograph, 0), settings.round_trips):
        for direction in ("forward", "backward"):
            instruction = f"{getattr(edit, direction)} {settings.caution}".strip()
            reply = yield edit_request(instruction, image)
            turns.append(Turn(edit.name, direction, instruction, reply))
            if reply.status is not Status.OK:
                return turns
            image = reply.text
    return turns


def _rows(photograph: Image.Image, turns: list[Turn], settings: ImageRelay) -> Iterator[dict[str, Any]]:
    """`change` is 1 minus an image's score against the one before it."""
    before = photograph
    for interaction, turn in enumerate(turns, start=1):
        scores: dict[str, float | None] = dict.fromkeys(["score", *WEIGHTS, "change"])
        if image := turn.image:
            scores |= score_image(photograph, image) if turn.direction == "backward" else {}
            scores["change"] = 1 - score_image(before, image)["score"]
            before = image.resize(photograph.size, Image.Resampling.LANCZOS)
        yield {
            "model": settings.name,
            "kind": settings.editor.kind,
            "photograph": settings.photograph,
            "interaction": interaction,
            "round_trips": settings.round_trips,
            "edit": turn.edit,
            "direction": turn.direction,
            "instruction": turn.instruction,
            "status": turn.reply.status.value,
            **scores,
            "prompt_tokens": turn.reply.prompt_tokens,
            "reply_tokens": turn.reply.reply_tokens,
            "sha256": hashlib.sha256(image.tobytes()).hexdigest() if image else None,
        }


def _caption(row: dict[str, Any]) -> str:
    if row["status"] != Status.OK:
        return f"{row['interaction']}: {row['status']}"
    if row["direction"] == "backward":
        return f"{row['interaction']}: scores {100 * row['score']:.0f}"
    return f"{row['interaction']}: {'no edit' if row['kind'] in CONTROLS else row['edit']}"
