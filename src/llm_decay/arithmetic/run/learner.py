"""A new transformer with its examples: what the training loop needs for the loss of a batch, and for a test."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, pad

from llm_decay.arithmetic.prepare.datasets import TASKS, Sets
from llm_decay.arithmetic.prepare.examples import NEWLINE, PAD, Examples, Integers
from llm_decay.arithmetic.run.hyperparameters import PLACES, Hyperparameters
from llm_decay.arithmetic.run.transformer import Transformer
from llm_decay.arithmetic.score.evaluation import Row, evaluate, rows_at_once, write_answers
from llm_decay.core.errors import UserError

# A batch: inputs, the positions that have a target (None for all), and the targets, of which PAD counts as none.
Batch = tuple[Tensor, Tensor | None, Tensor]


class Batches:
    """One set, tokenised once and kept on the device."""

    def __init__(self, examples: Examples, hparams: Hyperparameters, device: str, trim: bool) -> None:
        targets = examples.tokens
        if masked := hparams.task.masked:
            at = examples.slots[:, [PLACES.index(masked)]]
            targets = np.where(np.arange(targets.shape[1]) == at, np.uint8(PAD), targets)
        lengths = examples.lengths
        self._longest, self._trim = int(lengths.max()), trim
        self._tokens, self._targets, self._answer_at, self._lengths = (
            torch.from_numpy(array).to(device) for array in (examples.tokens, targets, examples.answer_at, lengths)
        )
        answer = torch.arange(int((lengths - examples.answer_at).max()), device=device)
        self._answer = answer if hparams.training.loss_on == "answer" else None

    def __len__(self) -> int:
        return len(self._tokens)

    def __getitem__(self, rows: Tensor) -> Batch:
        width = int(self._lengths[rows].max()) if self._trim else self._longest
        inputs, targets = self._tokens[rows, : width - 1].long(), self._targets[rows, 1:width].long()
        if self._answer is None:
            return inputs, None, targets
        at = self._answer_at[rows, None] - 1 + self._answer
        return inputs, at.clamp(max=width - 2), pad(targets, (0, 1), value=PAD).gather(1, at.clamp(max=width - 1))


class Windows:
    """The examples joined by newlines. Each token starts a window."""

    def __init__(self, examples: Examples, window: int, device: str) -> None:
        lines = np.pad(examples.tokens, ((0, 0), (0, 1)), constant_values=NEWLINE)
        self._text = torch.from_numpy(lines[lines != PAD]).to(device)
        self._offsets = torch.arange(window + 1, device=device)

    def __len__(self) -> int:
        return max(0, len(self._text) - len(self._offsets) + 1)

    def __getitem__(self, starts: Tensor) -> Batch:
        tokens = self._text[starts[:, None] + self._offsets].long()
        return tokens[:, :-1], None, tokens[:, 1:]


class FromNothing:
    def __init__(self, hparams: Hyperparameters, sets: Sets, device: str) -> None:
        plan = hparams.training
        if hparams.model.block_size < (needed := max(sets["train"].tokens.shape[1] - 1, plan.window or 0)):
            raise UserError(
                f"The arm '{hparams.arm}' has rows of up to {needed} tokens, "
                f"and a block of {hparams.model.block_size}. "
                f"Raise its model.block_size to {needed}."
            )
        torch.manual_seed(hparams.seed)
        self.model = Transformer(hparams.model, len(TASKS[hparams.task.name].vocabulary(hparams.task))).to(device)
        self._hparams, self._sets = hparams, sets
        compiled = device == "cuda" if plan.compile is None else plan.compile
        # A compiled step wants one shape, and on a GPU replays it as a CUDA graph.
        self._step = torch.compile(self._loss, mode="reduce-overhead", dynamic=False) if compiled else self._loss
        trim = device == "cpu" and not compiled
        self.batches = (
            Windows(sets["train"], plan.window, device)
            if plan.window
            else Batches(sets["train"], hparams, device, trim)
        )
        self._validation = Batches(sets["validation"], hparams, device, trim) if "validation" in sets else None
        self.examples = len(self.batches)

    def loss(self, rows: Tensor) -> Tensor:
        return self._step(*self.batches[rows])

    def _loss(self, inputs: Tensor, at: Tensor | None, targets: Tensor) -> Tensor:
        return cross_entropy(self.model(inputs, at).flatten(0, 1).float(), targets.flatten(), ignore_index=PAD)

    def write(self, examples: Examples, uniform: Any) -> Integers:
        return write_answers(self.model, examples, self._hparams.evaluation.temperature, uniform)

    def test(self, step: int) -> Iterator[Row]:
        yield from evaluate(self.model, self._sets, self._hparams, step)
        if self._validation:
            rows = torch.arange(len(self._validation), device=self.model.tokens.weight.device)
            batches = [
                self._validation[some] for some in rows.split(rows_at_once(self.model, self.model.shape.block_size))
            ]
            counts = [int((batch[2] != PAD).sum()) for batch in batches]
            loss = np.average([float(self._loss(*batch)) for batch in batches], weights=counts)
            yield "errors", {"test": "validation", "measure": "loss", "loss": float(loss)}
