"""Tests a model: free-running errors, as in the paper, and the teacher-forced loss, which is far less noisy."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch

from llm_decay.arithmetic.prepare.datasets import NOT_TESTS, TASKS, Sets
from llm_decay.arithmetic.prepare.examples import END, Examples, Integers
from llm_decay.arithmetic.prepare.tasks.addition import histograms
from llm_decay.arithmetic.run.hyperparameters import Hyperparameters
from llm_decay.arithmetic.run.transformer import Cache, Transformer
from llm_decay.arithmetic.score.information import information_rows, information_slots
from llm_decay.core.seeds import derive_seed

# A table's name, and a row of it.
Row = tuple[str, dict[str, Any]]


def rows_at_once(model: Transformer, width: int) -> int:
    """About what a CPU's cache holds, and enough to keep a GPU busy."""
    return max(1, (2**26 if model.tokens.weight.is_cuda else 2**19) // (width * model.shape.width))


def evaluate(model: Transformer, sets: Sets, hparams: Hyperparameters, step: int) -> Iterator[Row]:
    """The model must be in eval mode, and gradients off."""
    for name, examples in sets.items():
        if name not in NOT_TESTS:
            written = write_answers(
                model, examples, hparams.evaluation.temperature, draws(hparams, name, examples, step)
            )
            yield from graded(hparams, name, examples, written, _losses(model, examples, hparams))
    if sums := sets.get("information"):
        slots = information_slots(hparams.task, sums)
        yield from (("information", row) for row in information_rows(sums, slots, np.exp(predict(model, sums, slots))))


def graded(
    hparams: Hyperparameters, name: str, examples: Examples, written: Integers, losses: dict[str, dict[str, float]]
) -> Iterator[Row]:
    for grade in TASKS[hparams.task.name].grade(hparams.task, name, examples, written):
        yield "errors", {"test": name, **grade._asdict(), **losses.get(grade.measure, {})}
    if (hparams.task.name, hparams.group, name) == ("addition", "main", "test"):
        yield from (("histograms", row) for row in histograms(hparams.task, examples, written))


def draws(hparams: Hyperparameters, name: str, examples: Examples, step: int) -> Any:
    """A uniform number for each token that may be written, so that samples depend on neither batches nor device."""
    tokens = hparams.evaluation.new_tokens or (examples.lengths - examples.answer_at).max()
    return np.random.default_rng(derive_seed(hparams.seed, "test", name, step)).random(
        (len(examples), tokens), np.float32
    )


def write_answers(model: Transformer, examples: Examples, temperature: float, uniform: Any) -> Integers:
    """What the model writes after each prompt. Prompts of one length go together, so none is padded."""
    device, written = model.tokens.weight.device, np.full(uniform.shape, END, np.uint8)
    for length in map(int, np.unique(examples.answer_at)):
        alike = np.flatnonzero(examples.answer_at == length)
        size = rows_at_once(model, length)
        for rows in np.split(alike, range(size, len(alike), size)):
            tokens = torch.from_numpy(examples.tokens[rows, :length]).to(device).long()
            chances, ended = torch.from_numpy(uniform[rows]).to(device), np.zeros(len(rows), bool)
            cache: Cache = []
            logits = model(tokens, torch.full_like(tokens[:, :1], length - 1), cache)
            limit = min(uniform.shape[1], model.shape.block_size + 1 - length)
            for offset in range(limit):
                tokens = choose(logits[:, 0].float(), temperature, chances[:, offset])
                written[rows, offset] = tokens.cpu().numpy()
                ended |= written[rows, offset] == END
                if ended.all() or offset == limit - 1:
                    break
                logits = model(tokens[:, None], None, cache)
    return written


def choose(logits: torch.Tensor, temperature: float, uniform: torch.Tensor) -> torch.Tensor:
    if not temperature:
        return logits.argmax(dim=-1)
    return ((logits / temperature).softmax(dim=-1).cumsum(dim=-1)[:, :-1] <= uniform[:, None]).sum(dim=-1)


def predict(model: Transformer, examples: Examples, slots: Integers) -> Any:
    """Teacher-forced log-probabilities of the tokens at all slots, in one pass."""
    device, size = model.tokens.weight.device, rows_at_once(model, examples.tokens.shape[1])
    batches = zip(
        torch.from_numpy(examples.tokens[:, : max(1, slots.max())]).split(size),
        torch.from_numpy(slots.clip(min=1) - 1).split(size),
        strict=True,
    )
    found = [
        model(tokens.to(device).long(), at.to(device).long()).float().log_softmax(-1).cpu() for tokens, at in batches
    ]
    return torch.cat(found).numpy()


def _losses(model: Transformer, examples: Examples, hparams: Hyperparameters) -> dict[str, dict[str, float]]:
    """Over the answers that have the digit. `chance` is its entropy: the loss of the best guess that reads nothing."""
    found: dict[str, dict[str, float]] = {}
    if names := TASKS[hparams.task.name].slot_names(hparams.task):
        predicted = predict(model, examples, examples.slots)
        for column, name in enumerate(names):
            if len(rows := np.flatnonzero(examples.slots[:, column] >= 0)):
                truth = examples.tokens[rows, examples.slots[rows, column]]
                shares = np.unique(truth, return_counts=True)[1] / len(truth)
                loss = -predicted[rows, column, truth].mean(dtype=float)
                found[name] = {"loss": float(loss), "chance": float(shares @ np.log(1 / shares))}
    return found
