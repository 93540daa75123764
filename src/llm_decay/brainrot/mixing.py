"""Mixes junk and control posts into one arm. All arms get exactly the same number of tokens."""

from pathlib import Path
from random import Random

from llm_decay.brainrot.settings import Mixture
from llm_decay.provenance.step import Step
from llm_decay.records import read_written, write_records
from llm_decay.seeds import derive_seed


def mix(pools: Path, settings: Mixture, step: Step) -> None:
    """Write texts.jsonl with the given share of junk tokens. The last post of each kind is cut to fit."""
    total = int((pools / "tokens_per_arm.txt").read_text())
    junk = round(total * settings.junk_percent / 100)
    texts = []
    for kind, tokens in {"junk": junk, "control": total - junk}.items():
        step.facts[f"{kind}_tokens"] = tokens
        posts = read_written(pools / f"{kind}.jsonl")
        Random(derive_seed(settings.seed, kind)).shuffle(posts)
        while tokens:
            ids = posts.pop()["ids"][:tokens]
            texts.append({"kind": kind, "ids": ids})
            tokens -= len(ids)
    write_records(texts, step.out / "texts.jsonl")
    step.facts["texts"] = len(texts)
