"""Draws the next token of many replies at once, each from its own random stream."""

from collections.abc import Sequence
from random import Random

import torch

from llm_decay.core.errors import UserError
from llm_decay.models.settings import Sampling

# Below this, rejection would take too many rounds, and sorting is cheaper.
_LOW_TOP_P = 0.3


def draw(logits: torch.Tensor, sampling: Sampling, streams: Sequence[Random]) -> list[int]:
    """Temperature, then top-k, then top-p: the distribution that transformers samples from."""
    if logits.amax(dim=-1).isfinite().logical_not().any():
        raise UserError("The model's logits are not finite. Check its weights, or set its dtype to float32.")
    if sampling.temperature == 0:
        return logits.argmax(dim=-1).tolist()
    scaled = logits.float() / sampling.temperature
    if 0 < sampling.top_k < scaled.shape[-1]:
        scaled.masked_fill_(scaled < scaled.topk(sampling.top_k).values[:, -1:], -torch.inf)
    chances, top_p = scaled.softmax(dim=-1), sampling.top_p
    if top_p < _LOW_TOP_P:
        ordered, order = chances.sort(descending=True)
        outside = (ordered.cumsum(dim=-1) - ordered) >= top_p
        chances, top_p = chances.scatter(-1, order, ordered.masked_fill(outside, 0)), 1.0

    # Sorting the vocabulary for top-p costs as much as a small model's forward pass. Instead, draw from all
    # of it, and draw again where the likelier tokens alone already hold top_p. The distribution is the same.
    cumulative = chances.cumsum(dim=-1)
    chosen = [0] * len(streams)
    rows = list(range(len(streams)))
    while rows:
        uniform = torch.tensor([[1 - streams[row].random()] for row in rows], device=logits.device)
        tokens = torch.searchsorted(cumulative, uniform * cumulative[:, -1:])
        for row, token in zip(rows, tokens[:, 0].tolist(), strict=True):
            chosen[row] = token
        if top_p == 1:
            break
        again = chances.where(chances > chances.gather(-1, tokens), 0).sum(dim=-1) >= top_p
        rows = [row for row, redraw in zip(rows, again.tolist(), strict=True) if redraw]
        chances, cumulative = chances[again], cumulative[again]
    return chosen
