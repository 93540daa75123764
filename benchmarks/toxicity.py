"""Toxicity: our batches against Detoxify with one text a call, on the chains' own output."""

import time
from pathlib import Path

from benchmarks.results import Result
from llm_decay.telephone.score.toxicity import Toxicity

_TOLERANCE = 1e-5
# One round takes seconds, so the two sides take turns to share the machine's slow spells.
_ROUNDS = 3


def against_detoxify(weights: Path, texts: list[str]) -> list[Result]:
    # Distinct texts only, so that the ratio owes nothing to skipping repeats.
    texts = list(dict.fromkeys(text for text in texts if text.strip()))
    scorer = Toxicity(weights)
    scorer.predict(texts[0])
    our_seconds = their_seconds = 0.0
    for _ in range(_ROUNDS):
        started = time.perf_counter()
        # `predict` is Detoxify's own, untouched.
        theirs = [scorer.predict(text)["toxicity"] for text in texts]
        between = time.perf_counter()
        ours = scorer.scores(texts)
        our_seconds, their_seconds = our_seconds + time.perf_counter() - between, their_seconds + between - started
    gap = max(abs(a - b) for a, b in zip(ours, theirs, strict=True))
    if gap > _TOLERANCE:
        raise RuntimeError(f"Toxicity scores differ by {gap:.1e}.")
    detail = f"{len(texts)} texts; scores differ by at most {gap:.0e}"
    scored = _ROUNDS * len(texts)
    return [Result("toxicity", scored / our_seconds, scored / their_seconds, "texts a second", detail)]
