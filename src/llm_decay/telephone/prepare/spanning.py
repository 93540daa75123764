"""Chooses starting texts from a corpus, so that they span each property evenly."""

import heapq
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_text
from llm_decay.core.records import read_records, write_records
from llm_decay.core.step import Step
from llm_decay.telephone.prepare.paragraphs import paragraphs_of
from llm_decay.telephone.prepare.starts import shorten_all
from llm_decay.telephone.run.settings import Span
from llm_decay.telephone.score.measures import load_toxicity, measure


def span_corpus(corpus: Path, toxicity: Path | None, settings: Span, step: Step) -> None:
    """Write starts.jsonl: for each property, the texts nearest to evenly spaced targets between its extremes."""
    texts: Iterable[str]
    if settings.paragraphs:
        texts = paragraphs_of(corpus, settings.paragraphs)
    else:
        texts = (record.text(settings.text_column) for record in read_records(corpus, [settings.text_column]))
    candidates = list(dict.fromkeys(shorten_all(sample(texts, settings.sample, settings.seed), settings)))
    if len(candidates) < (needed := settings.per_property * len(settings.properties)):
        raise UserError(
            f"The corpus '{settings.source}' gives {len(candidates)} distinct texts, and {needed} are needed. "
            "Add texts, raise `sample`, or lower `per_property`."
        )
    scorer = load_toxicity(toxicity) if toxicity and "toxicity" in settings.properties else None
    scores = measure(candidates, scorer, settings.properties)
    if flat := [name for name in settings.properties if scores[name].nunique() == 1]:
        raise UserError(
            f"Every text of the corpus '{settings.source}' has the same {flat[0]}, so it cannot span it. "
            "Use another corpus, or take that out of `properties`."
        )
    chosen = nearest_to_targets(scores, settings.per_property)
    starts = [
        {"name": f"{settings.source}-{name}-{number}", "text": candidates[row]}
        for name, rows in chosen.items()
        for number, row in enumerate(rows, start=1)
    ]
    write_records(starts, step.out / "starts.jsonl")
    step.facts |= {"measured": len(candidates), **{name: list(scores[name][rows]) for name, rows in chosen.items()}}


def sample(texts: Iterable[str], size: int, seed: int) -> list[str]:
    """A uniform sample of the distinct texts, whatever their order, which never holds more than twice its size."""
    kept: dict[str, str] = {}
    for text in filter(None, texts):
        kept[hash_text(f"{seed}/{text}")] = text
        if len(kept) == 2 * size:
            kept = dict(heapq.nsmallest(size, kept.items()))
    return [text for _, text in heapq.nsmallest(size, kept.items())]


def nearest_to_targets(scores: pd.DataFrame, count: int) -> dict[str, list[int]]:
    """For each column, `count` rows in rising order of their targets. No row is taken twice."""
    chosen: dict[str, list[int]] = {}
    free = scores
    for name, values in scores.items():
        chosen[name] = []
        for target in np.linspace(values.min(), values.max(), count):
            chosen[name].append(row := int((free[name] - target).abs().idxmin()))
            free = free.drop(row)
    return chosen
