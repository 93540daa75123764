"""The order of the examples, and the loss of several laid end to end with no padding."""

from collections.abc import Iterator
from random import Random
from typing import Any

import torch
from torch.nn.functional import cross_entropy

from llm_decay.core.seeds import derive_seed
from llm_decay.training.examples import Example
from llm_decay.training.settings import Hyperparameters


def step_count(examples: int, hparams: Hyperparameters) -> int:
    return hparams.epochs * hparams.steps_for(examples)


def batches(examples: list[Example], hparams: Hyperparameters, seed: int) -> Iterator[list[Example]]:
    """One list per optimiser step. The order follows from the seed alone."""
    for epoch in range(hparams.epochs):
        order = Random(derive_seed(seed, "order", epoch)).sample(examples, len(examples))
        if steps := hparams.steps_per_epoch:
            yield from (order[first::steps] for first in range(steps))
        else:
            yield from (order[start : start + hparams.batch_size] for start in range(0, len(order), hparams.batch_size))


def micro_batches(batch: list[Example], tokens: int, processes: int) -> list[list[Example]]:
    """Split a step into passes of at most `tokens`, or one example, each: equally many for each process."""
    count = processes
    while True:
        parts: list[list[Example]] = [[] for _ in range(count)]
        for example in sorted(batch, key=lambda example: -len(example.ids)):
            min(parts, key=_size).append(example)
        if all(len(part) <= 1 or _size(part) <= tokens for part in parts):
            return parts
        count += processes


def _size(part: list[Example]) -> int:
    return sum(len(example.ids) for example in part)


def summed_loss(model: Any, examples: list[Example], device: torch.device) -> torch.Tensor:
    """Positions start again at each example, from which transformers keeps their attention apart."""
    ids = torch.tensor([token for example in examples for token in example.ids], device=device)
    positions = torch.cat([torch.arange(len(example.ids), device=device) for example in examples])
    learned = torch.tensor([flag for example in examples for flag in example.learned], device=device)
    targets = (learned & (positions > 0)).nonzero()[:, 0]
    logits = model(
        input_ids=ids[None], position_ids=positions[None], use_cache=False, logits_to_keep=targets - 1
    ).logits[0]
    if len(logits) > len(targets):
        # This architecture ignores logits_to_keep.
        logits = logits[targets - 1]
    return cross_entropy(logits.float(), ids[targets], reduction="sum")


@torch.no_grad()
def keeps_examples_apart(model: Any) -> bool:
    """Whether an example's loss is the same behind any neighbour. Some architectures attend across the join."""
    probe = Example([3, 8, 6, 10], [True] * 4)
    neighbours = [Example(ids, [False] * 4) for ids in ([5, 9, 2, 7], [11, 4, 12, 1])]
    first, second = (summed_loss(model, [neighbour, probe], model.device) for neighbour in neighbours)
    return bool(first == second)
