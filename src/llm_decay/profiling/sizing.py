"""How much work a profile does, and how long that should take."""

import os
from dataclasses import dataclass
from typing import NamedTuple

from llm_decay.layout import Study
from llm_decay.workflow.environments import uses_gpus


class Size(NamedTuple):
    texts: int
    generations: int
    # Of generated documents, in each of the eight domains.
    per_domain: int
    round_trips: int
    problems: int


# A size holds all the work of those below it, so a larger profile reuses a smaller one's replies.
SIZES = {
    1: Size(4, 1, 1, 1, 4),
    2: Size(8, 2, 1, 2, 8),
    3: Size(12, 3, 2, 2, 16),
    4: Size(24, 5, 3, 4, 30),
    5: Size(24, 10, 3, 4, 30),
    6: Size(24, 20, 6, 10, 30),
}
CHARACTERS_A_TOKEN = 3.5
# Tokens a second on one core, for a billion parameters, rounded from the studies' runs on small models.
_READ, _WRITTEN, _TRAINED = 50, 13, 7
# A GPU counts as this many cores. That is a guess, as no GPU has been timed.
_CORES_A_GPU = 200
# For starting a study's steps, scoring and drawing.
_OVERHEAD_SECONDS = 50


@dataclass(frozen=True)
class Work:
    calls: int = 0
    prompt_tokens: float = 0
    reply_tokens: float = 0
    trained_tokens: float = 0


def work_of(size: Size, texts: list[int], documents: list[int]) -> dict[Study, Work]:
    """`texts` and `documents` are lengths in characters. Without documents, generated ones are used."""
    text_tokens = sum(texts) / len(texts) / CHARACTERS_A_TOKEN
    document_tokens = sum(documents) / len(documents) / CHARACTERS_A_TOKEN if documents else 80

    def calls(count: int, prompt: float, reply: float) -> Work:
        return Work(count, count * prompt, count * reply)

    written = max(text_tokens, 80)
    relays = len(documents) or 8 * size.per_domain
    return {
        "telephone": calls(3 * len(texts) * size.generations, 55 + written, written),
        "delegate": calls(2 * relays * size.round_trips, 80 + document_tokens, document_tokens),
        "arithmetic": calls(2 * size.problems, 180, 220),
    }


def corpus_work(tokens: int) -> Work:
    """Three arms are pre-trained, and four tuned and tested."""
    return Work(4 * 140, 4 * 25_000, 4 * 5_000, 3 * tokens + 4 * 4_000)


def seconds_for(work: Work, billions: float | None, speed: float) -> float:
    """`speed` is an endpoint's reply tokens a second, over all calls together."""
    if billions is None:
        return _OVERHEAD_SECONDS + work.reply_tokens / speed
    cores = _CORES_A_GPU if uses_gpus() else min(len(os.sched_getaffinity(0)), 16) ** 0.75
    on_one_core = work.prompt_tokens / _READ + work.reply_tokens / _WRITTEN + work.trained_tokens / _TRAINED
    return _OVERHEAD_SECONDS + billions * on_one_core / cores
