"""Tunes a pretrained model on sums. It has its own tokenizer, so a digit is no single token and has no loss."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from llm_decay.arithmetic.prepare.datasets import NOT_TESTS, Sets, load_sets
from llm_decay.arithmetic.prepare.draw import EXAMPLES
from llm_decay.arithmetic.prepare.examples import END, PAD, Examples, Integers
from llm_decay.arithmetic.prepare.tasks.addition import vocabulary
from llm_decay.arithmetic.run.hyperparameters import Hyperparameters
from llm_decay.arithmetic.run.settings import Run
from llm_decay.arithmetic.run.training import run_learner
from llm_decay.arithmetic.score.evaluation import Row, choose, draws, graded
from llm_decay.core.errors import UserError
from llm_decay.core.step import Step
from llm_decay.models.devices import choose_device
from llm_decay.models.loading import load_model, load_tokenizer

_NO_TARGET = -100
_TOKENISED_AT_ONCE, _DECODED_AT_ONCE = 20_000, 256


def tune(examples: Path, weights: Path, settings: Run, step: Step) -> None:
    """Write model.safetensors and the run's tables."""
    sets = load_sets(examples / EXAMPLES)
    run_learner(Pretrained(settings.recipe, sets, weights, choose_device()), settings.recipe, sets, step)


class Pretrained:
    def __init__(self, hparams: Hyperparameters, sets: Sets, weights: Path, device: str) -> None:
        torch.manual_seed(hparams.seed)
        self.tokenizer, self.model = load_tokenizer(weights), load_model(weights, device)
        self._hparams, self._sets, self._vocabulary = hparams, sets, vocabulary(hparams.task)
        self.examples = len(train := sets["train"])
        self._tokens = torch.full((self.examples, hparams.model.block_size + 1), _NO_TARGET, dtype=torch.int32)
        self._prompt_lengths = torch.zeros(self.examples, dtype=torch.int32)
        for start in range(0, self.examples, _TOKENISED_AT_ONCE):
            for row, (prompt, answer) in enumerate(self._tokenised(train[start : start + _TOKENISED_AT_ONCE]), start):
                if (length := len(prompt + answer)) > self._tokens.shape[1]:
                    raise UserError(
                        f"The arm '{hparams.arm}' has a row of {length - 1} tokens. Raise its model.block_size."
                    )
                self._tokens[row, :length], self._prompt_lengths[row] = torch.tensor(prompt + answer), len(prompt)

    def _tokenised(self, examples: Examples) -> Iterator[tuple[list[int], list[int]]]:
        """Prompt and answer apart, so that no token spans the two."""
        texts = list(zip(examples.texts(self._vocabulary), examples.answer_at, strict=True))
        prompts = self.tokenizer([text[:at] for text, at in texts])["input_ids"]
        answers = self.tokenizer([text[at:] for text, at in texts], add_special_tokens=False)["input_ids"]
        return zip(prompts, answers, strict=True)

    def loss(self, rows: Tensor) -> Tensor:
        tokens = self._tokens[rows.cpu()].long()
        tokens = labels = tokens[:, (tokens != _NO_TARGET).any(dim=0)]
        if self._hparams.training.loss_on == "answer":
            labels = tokens.masked_fill(
                torch.arange(tokens.shape[1]) < self._prompt_lengths[rows.cpu(), None], _NO_TARGET
            )
        device = self.model.device
        # Padding is on the right, where no real token looks.
        return self.model(tokens.clamp(min=0).to(device), labels=labels.to(device), use_cache=False).loss

    def test(self, step: int) -> Iterator[Row]:
        for name, examples in self._sets.items():
            if name not in NOT_TESTS:
                written = self.write(examples, draws(self._hparams, name, examples, step))
                yield from graded(self._hparams, name, examples, written, {})

    def write(self, examples: Examples, uniform: Any) -> Integers:
        prompts = [prompt for prompt, _ in self._tokenised(examples)]
        lengths, texts = np.array(list(map(len, prompts))), [""] * len(prompts)
        for alike in (np.flatnonzero(lengths == length) for length in np.unique(lengths)):
            for rows in np.split(alike, range(_DECODED_AT_ONCE, len(alike), _DECODED_AT_ONCE)):
                tokens, cache, chosen = torch.tensor([prompts[row] for row in rows], device=self.model.device), None, []
                for chances in torch.from_numpy(uniform[rows]).to(self.model.device).T:
                    output = self.model(tokens, past_key_values=cache, use_cache=True, logits_to_keep=1)
                    chosen.append(choose(output.logits[:, -1].float(), self._hparams.evaluation.temperature, chances))
                    tokens, cache = chosen[-1][:, None], output.past_key_values
                for row, text in zip(rows, self.tokenizer.batch_decode(torch.stack(chosen, dim=1)), strict=True):
                    texts[row] = text
        written = np.full((len(texts), max(map(len, texts)) + 1), END, np.uint8)
        for row, text in enumerate(texts):
            written[row, : len(text)] = [self._vocabulary.find(c) if c in self._vocabulary else PAD for c in text]
        return written
