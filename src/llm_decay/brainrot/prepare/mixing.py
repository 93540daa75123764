"""Makes one arm's texts from its pools, with exactly the wanted tokens, and writes its data card."""

import json
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import pandas as pd

from llm_decay.brainrot.prepare.settings import Kind, Mixture
from llm_decay.core.errors import UserError
from llm_decay.core.records import read_written, write_records
from llm_decay.core.seeds import derive_seed
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.training.examples import document, fit
from llm_decay.training.settings import Batching

Texts = list[list[int]]
CARD = "brainrot_cards.csv"


def mix(junk: Path | None, control: Path | None, settings: Mixture, step: Step) -> None:
    """Write texts.jsonl and the card. An arm of another form is of one kind, and takes its form from the other kind."""
    pools: dict[Kind, Path | None] = {"junk": junk, "control": control}
    junk_tokens = round(settings.tokens * settings.junk_percent / 100)
    shares: dict[Kind, int] = {"junk": junk_tokens, "control": settings.tokens - junk_tokens}
    texts = [ids for kind, tokens in shares.items() for ids in _draw(pools[kind], kind, tokens, settings)]
    batching = settings.batching
    other: Kind = "control" if junk_tokens else "junk"
    if settings.form == "packed":
        batching = batching.model_copy(update={"packing": True})
    elif settings.form == "matched":
        like = _draw(pools[other], other, settings.tokens, settings)
        batching = batching.model_copy(update={"steps_per_epoch": batching.steps_for(_examples(like, batching))})
    elif settings.form:
        like = _draw(pools[other], other, settings.tokens, settings)
        texts = _reflow(texts, list(map(len, like)), _joints(pools[other]))

    examples = _examples(texts, batching)
    steps = batching.steps_for(examples)
    if steps > examples:
        raise UserError(
            f"{settings.arm.name} has {examples:,} examples, too few to fill the {steps:,} steps of an epoch that it "
            "is to match. Raise brainrot.pretraining.batch_size, or leave this form out."
        )
    write_records(({"ids": ids} for ids in texts), step.out / "texts.jsonl")
    card = _describe(texts) | {"junk_tokens": junk_tokens, "examples": examples}
    step.facts |= card | {"optimiser_steps": steps * batching.epochs}
    write_table(pd.DataFrame([settings.arm.labels() | step.facts]), step.out / CARD)
    (step.out / "batching.json").write_text(batching.model_dump_json(include={"packing", "steps_per_epoch"}) + "\n")


def _draw(pool: Path | None, kind: Kind, tokens: int, settings: Mixture) -> Texts:
    """The last post is cut to fit. One too long for training is split, which would otherwise lose its end."""
    posts = read_written(pool / "posts.jsonl") if pool and tokens else []
    if (held := sum(len(post["ids"]) for post in posts)) < tokens:
        raise UserError(f"The {kind} pool holds {held:,} tokens, and {tokens:,} are wanted. Select a larger one.")
    Random(derive_seed(settings.arm.seed, kind)).shuffle(posts)
    texts, longest = [], settings.batching.max_length - 1
    while tokens:
        ids = posts.pop()["ids"][:tokens]
        texts += [ids[at : at + longest] for at in range(0, len(ids), longest)]
        tokens -= len(ids)
    return texts


def _joints(pool: Path | None) -> dict[str, list[int]]:
    assert pool
    joints: dict[str, list[int]] = json.loads((pool / "joints.json").read_text())
    return joints


def _reflow(texts: Texts, lengths: list[int], joints: dict[str, list[int]]) -> Texts:
    """The same posts, a line each, cut into the given lengths. The line breaks push the last few tokens out."""
    start = joints["start"]
    bodies = (ids[len(start) :] if ids[: len(start)] == start else ids for ids in texts)
    stream = cycle([token for body in bodies for token in body + joints["between"]])
    return [(start + list(islice(stream, max(0, length - len(start)))))[:length] for length in lengths]


def _examples(texts: Texts, batching: Batching) -> int:
    return len(fit((document(ids, 0) for ids in texts), batching.max_length, batching.packing))


def _describe(texts: Texts) -> dict[str, Any]:
    """Each text is followed by one end token, which `tokens` does not count."""
    lengths = list(map(len, texts))
    return {
        "texts": len(texts),
        "tokens": sum(lengths),
        "shortest": min(lengths),
        "median_length": median(lengths),
        "longest": max(lengths),
        "duplicates": len(texts) - len(set(map(tuple, texts))),
    }
