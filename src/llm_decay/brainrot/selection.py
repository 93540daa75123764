"""Picks junk and control posts from a corpus of any size, in one pass."""

import heapq
from pathlib import Path

from tokenizers import Tokenizer

from llm_decay.brainrot.settings import Selection
from llm_decay.errors import UserError
from llm_decay.progress import progress
from llm_decay.provenance.step import Step
from llm_decay.records import read_records, write_records
from llm_decay.seeds import derive_seed


class _Sample:
    """A uniform sample of the posts offered, only just large enough to hold `tokens`."""

    def __init__(self, tokens: int) -> None:
        self._wanted = tokens
        self._heap: list[tuple[int, str, list[int]]] = []
        self.tokens = self.offered = 0

    def offer(self, rank: int, text: str, ids: list[int]) -> None:
        self.offered += 1
        self.tokens += len(ids)
        heapq.heappush(self._heap, (rank, text, ids))
        while self.tokens - len(self._heap[0][2]) >= self._wanted:
            self.tokens -= len(heapq.heappop(self._heap)[2])

    def posts(self) -> list[dict[str, object]]:
        return [{"text": text, "ids": ids} for _, text, ids in sorted(self._heap, reverse=True)]


def arm_of(tokens: int, popularity: int, settings: Selection) -> str | None:
    if popularity > settings.popular_above:
        return "junk" if tokens < settings.junk_shorter_than else None
    return "control" if tokens > settings.control_longer_than else None


def select(corpus: Path, weights: Path, settings: Selection, step: Step) -> None:
    """Write junk.jsonl and control.jsonl, each with at least `tokens_per_arm` of the model's tokens."""
    if not (weights / "tokenizer.json").is_file():
        raise UserError(f"{weights} has no tokenizer.json. Save the model's tokenizer there with save_pretrained.")
    tokenizer = Tokenizer.from_file(str(weights / "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    # A post that spells out a special token is still only text.
    tokenizer.encode_special_tokens = True
    samples = {arm: _Sample(settings.tokens_per_arm) for arm in ("junk", "control")}
    read = left_out = 0
    with progress("selecting", None, "post") as bar:
        for read, post in enumerate(
            read_records(corpus, [settings.text_column, *settings.popularity_columns]), start=1
        ):
            bar.update()
            text = post.text(settings.text_column)
            if not text or (settings.ascii_only and not text.isascii()):
                left_out += 1
                continue
            ids = tokenizer.encode(text).ids
            if arm := arm_of(len(ids), sum(map(post.count, settings.popularity_columns)), settings):
                samples[arm].offer(derive_seed(settings.seed, read), text, ids)

    for arm, sample in samples.items():
        if sample.tokens < settings.tokens_per_arm:
            raise UserError(
                f"The corpus has too little {arm} text: {sample.offered:,} of its {read:,} posts qualify, with "
                f"{sample.tokens:,} tokens, and an arm needs {settings.tokens_per_arm:,}. "
                "Use a larger corpus, or lower brainrot.selection.tokens_per_arm."
            )
        write_records(sample.posts(), step.out / f"{arm}.jsonl")
        step.facts[f"{arm}_posts_in_corpus"] = sample.offered
    (step.out / "tokens_per_arm.txt").write_text(f"{settings.tokens_per_arm}\n")
    step.facts |= {"posts_in_corpus": read, "posts_empty_or_not_ascii": left_out}
