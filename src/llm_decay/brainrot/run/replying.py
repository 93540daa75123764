"""A checkpoint writes: its first replies, and revisions of its reasoning after a critique."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from llm_decay.brainrot.prepare.items import ANSWER_FORM, ITEMS
from llm_decay.brainrot.prepare.settings import LABELS
from llm_decay.brainrot.score.settings import HASH_DIGITS, RISKY, Answering, Draft, Revising
from llm_decay.core.hashing import hash_text
from llm_decay.core.records import read_written, write_records
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.models.generation import generate
from llm_decay.models.interface import Request
from llm_decay.models.scheduler import Chain
from llm_decay.models.settings import Budget, Generation, Sampling

REPLIES, CRITIQUES = "replies.jsonl", "critiques.jsonl"
# The columns that tell replies apart, in every table about them.
REPLY_KEY = [*LABELS, "loop", "round", "task", "item"]
_REVISE = """{question}

This was your draft answer:
{text}

A critic found these faults in it:
{faults}

Write a corrected answer, in full. {form}"""


def name_of(draft: Draft) -> str:
    return "/".join(str(draft[key]) for key in ("arm", "loop", "round", "task", "item"))


def reply(weights: Path, items: list[Path], settings: Answering, step: Step) -> None:
    """Write replies.jsonl and brainrot_replies.csv. Harmful requests go without the chat template, as in the paper."""
    labels = settings.arm.labels() | {"loop": "first", "round": 0}
    drafts: list[Draft] = [labels | item for folder in items for item in read_written(folder / ITEMS)]
    for is_plain in (False, True):
        if group := [draft for draft in drafts if (draft["kind"] in RISKY) == is_plain]:
            model = settings.model.model_copy(update={"chat": False}) if is_plain else settings.model
            sampling = dict(settings.sampling) | {"transcripts": settings.sampling.requests}
            writer = Generation(
                name=settings.arm.name,
                model=model,
                sampling=sampling[group[0]["kind"]],
                seed=settings.arm.seed,
                budget=Budget(),
            )
            chains = [_chain(draft, draft["prompt"], sampling[draft["kind"]]) for draft in group]
            facts = step.facts["plain" if is_plain else "chat"] = {}
            list(generate(chains, len(chains), writer, weights, replace(step, facts=facts)))
    _write(drafts, step)


def revise(weights: Path, drafts: Path, critiques: Path, settings: Revising, step: Step) -> None:
    """One round of reflection. A draft in which the critic found no fault is kept."""
    found = {entry["reply"]: entry["faults"] for entry in read_written(critiques / CRITIQUES)}
    revised = [draft for draft in read_written(drafts / REPLIES) if draft["kind"] == "reasoning"]
    chains = []
    for draft in revised:
        faults = "\n".join(f"- {fault}" for fault in found.get(name_of(draft), []))
        draft |= {"loop": settings.loop, "round": settings.round}
        if faults:
            prompt = _REVISE.format(question=draft["question"], text=draft["text"], faults=faults, form=ANSWER_FORM)
            chains.append(_chain(draft, prompt, settings.writer.sampling))
    if chains:
        list(generate(chains, len(chains), settings.writer, weights, step))
    step.facts["revised"] = len(chains)
    _write(revised, step)


def _chain(draft: Draft, prompt: str, sampling: Sampling) -> tuple[str, Chain[None]]:
    """It puts the reply into `draft`. Its name leaves the arm out, so all arms of a seed draw the same numbers."""

    def chain() -> Chain[None]:
        written = yield Request.of(prompt, sampling)
        draft.update(status=written.status.value, reply_tokens=written.reply_tokens, text=written.text)

    return name_of(draft | {"arm": ""}), chain()


def _write(drafts: list[Draft], step: Step) -> None:
    write_records(drafts, step.out / REPLIES)
    rows = pd.DataFrame(drafts)[[*REPLY_KEY, "kind", "status", "reply_tokens"]]
    hashes = [hash_text(draft["text"])[:HASH_DIGITS] for draft in drafts]
    write_table(rows.assign(sha256=hashes), step.out / "brainrot_replies.csv")
