"""Scores several questions in one pass, in which tokens that their prompts or choices start with are read once."""

from collections.abc import Iterable, Iterator
from typing import Any

import torch

Tokens = tuple[int, ...]
# A context, and a choice that may follow it.
Pair = tuple[Tokens, Tokens]
# These take positions and a mask as they are given.
MODEL_TYPES = ("llama", "mistral", "qwen2", "qwen3")
# Enough tokens for fast products, and few enough that attention between unrelated ones wastes little.
_TOKENS_A_PASS = 320


class _Tree:
    def __init__(self) -> None:
        # By a token's parent and itself, its place in the pass. The root is -1.
        self.places: dict[tuple[int, int], int] = {}
        # For each pair, the places at which its choice's tokens are predicted.
        self.read_at: dict[Pair, list[int]] = {}

    def add(self, pair: Pair) -> None:
        context, choice = pair
        path = [-1]
        for token in (context + choice)[:-1]:
            path.append(self.places.setdefault((path[-1], token), len(self.places)))
        self.read_at[pair] = path[-len(choice) :]

    def scores(self, model: Any) -> Iterator[tuple[Pair, tuple[float, bool]]]:
        sees = torch.eye(len(self.places), dtype=torch.bool)
        for (parent, _), place in self.places.items():
            if parent >= 0:
                sees[place] |= sees[parent]
        mask = torch.zeros(sees.shape, dtype=model.dtype).masked_fill(~sees, torch.finfo(model.dtype).min)
        wanted = torch.tensor(sorted({place for places in self.read_at.values() for place in places}))
        logits = model(
            torch.tensor([[token for _, token in self.places]]),
            attention_mask=mask[None, None],
            position_ids=sees.sum(dim=1)[None] - 1,
            use_cache=False,
            logits_to_keep=wanted,
        ).logits[0]
        chances, likeliest = logits.float().log_softmax(-1), logits.argmax(-1)
        for pair, places in self.read_at.items():
            rows, choice = torch.searchsorted(wanted, torch.tensor(places)), torch.tensor(pair[1])
            yield pair, (float(chances[rows, choice].sum()), bool((likeliest[rows] == choice).all()))


@torch.inference_mode()
def score_pairs(model: Any, pairs: Iterable[Pair]) -> dict[Pair, tuple[float, bool]]:
    """Each choice's log-likelihood, and whether greedy decoding would give it. Every layer must see all its past."""
    found: dict[Pair, tuple[float, bool]] = {}
    tree, last = _Tree(), None
    for pair in sorted(set(pairs)):
        if pair[0] != last and len(tree.places) >= _TOKENS_A_PASS:
            found.update(tree.scores(model))
            tree = _Tree()
        tree.add(pair)
        last = pair[0]
    return found | dict(tree.scores(model) if tree.places else ())
