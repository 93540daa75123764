"""The arithmetic study as one would first write it, in the style of nanoGPT. It is a baseline, and the tests' oracle.

Each batch is tokenised in Python and padded to the block, every position goes through every layer, decoding has
no cache, and mutual information takes a pass for each digit.
"""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from llm_decay.arithmetic.prepare.datasets import TASKS, Sets
from llm_decay.arithmetic.prepare.examples import END, PAD
from llm_decay.arithmetic.run.hyperparameters import Architecture, Hyperparameters
from llm_decay.arithmetic.score.evaluation import Row, choose, draws, graded
from llm_decay.arithmetic.score.information import information_rows, information_slots

_DECODED_AT_ONCE, _FORWARDED_AT_ONCE = 128, 512


class PlainBlock(nn.Module):
    def __init__(self, shape: Architecture) -> None:
        super().__init__()
        self.shape, width = shape, shape.width
        self.attention_norm, self.mlp_norm = nn.LayerNorm(width, bias=False), nn.LayerNorm(width, bias=False)
        self.attention_in, self.attention_out = nn.Linear(width, 3 * width, False), nn.Linear(width, width, False)
        self.mlp_in, self.mlp_out = nn.Linear(width, 4 * width, False), nn.Linear(4 * width, width, False)
        self.activation, self.drop = nn.GELU() if shape.activation == "gelu" else nn.ReLU(), nn.Dropout(shape.dropout)

    def forward(self, x: Tensor) -> Tensor:
        rows, length, width = x.shape
        parts = self.attention_in(self.attention_norm(x)).split(width, dim=2)
        q, k, v = (part.view(rows, length, self.shape.heads, -1).transpose(1, 2) for part in parts)
        y = functional.scaled_dot_product_attention(q, k, v, None, self.shape.dropout * self.training, is_causal=True)
        x = x + self.drop(self.attention_out(y.transpose(1, 2).reshape(x.shape)))
        return x + self.drop(self.mlp_out(self.activation(self.mlp_in(self.mlp_norm(x)))))


class PlainModel(nn.Module):
    """Learned positions and a tied output layer. Its weights have the names of ours."""

    def __init__(self, shape: Architecture, vocabulary: int) -> None:
        super().__init__()
        self.tokens, self.positions = nn.Embedding(vocabulary, shape.width), nn.Embedding(shape.block_size, shape.width)
        self.blocks = nn.Sequential(*(PlainBlock(shape) for _ in range(shape.layers)))
        self.norm, self.drop = nn.LayerNorm(shape.width, bias=False), nn.Dropout(shape.dropout)

    def forward(self, tokens: Tensor) -> Tensor:
        x = self.drop(self.tokens(tokens) + self.positions.weight[: tokens.shape[1]])
        return self.norm(self.blocks(x)) @ self.tokens.weight.T


class PlainLearner:
    """It takes the place of `FromNothing` in the training loop, so the two share their optimiser and batches."""

    def __init__(self, hparams: Hyperparameters, sets: Sets, weights: dict[str, Tensor], device: str) -> None:
        vocabulary = TASKS[hparams.task.name].vocabulary(hparams.task)
        self.model = PlainModel(hparams.model, len(vocabulary)).to(device)
        self.model.load_state_dict(weights)
        self._ids = {character: index for index, character in enumerate(vocabulary)}
        self._texts = {name: examples.texts(vocabulary) for name, examples in sets.items()}
        self._hparams, self._sets, self._device = hparams, sets, device
        self.examples = len(sets["train"])

    def _padded(self, rows: list[list[int]]) -> Tensor:
        block = self._hparams.model.block_size
        return torch.tensor([row + [PAD] * (block - len(row)) for row in rows], device=self._device)

    def _encode(self, text: str) -> list[int]:
        return [self._ids[character] for character in text]

    def loss(self, rows: Tensor) -> Tensor:
        inputs, targets = [], []
        for row in rows.tolist():
            ids = self._encode(self._texts["train"][row])
            skipped = self._sets["train"].answer_at[row] - 1 if self._hparams.training.loss_on == "answer" else 0
            inputs.append(ids[:-1])
            targets.append([PAD] * skipped + ids[1 + skipped :])
        logits = self.model(self._padded(inputs)).flatten(0, 1).float()
        return functional.cross_entropy(logits, self._padded(targets).flatten(), ignore_index=PAD)

    def test(self, step: int) -> Iterator[Row]:
        """Addition's test set, and mutual information."""
        test = self._sets["test"]
        predicted, losses = self._predict("test", test.slots), {}
        for column, name in enumerate(TASKS["addition"].slot_names(self._hparams.task)):
            rows = np.flatnonzero(test.slots[:, column] >= 0)
            truth = test.tokens[rows, test.slots[rows, column]]
            losses[name] = {"loss": -float(predicted[rows, column, truth].mean()) if len(rows) else math.nan}
        yield from graded(self._hparams, "test", test, self._write(step), losses)
        if sums := self._sets.get("information"):
            slots = information_slots(self._hparams.task, sums)
            each = np.hstack([self._predict("information", slots[:, [column]]) for column in range(slots.shape[1])])
            yield from (("information", row) for row in information_rows(sums, slots, np.exp(each)))

    def _predict(self, name: str, slots: np.ndarray) -> np.ndarray:
        found = []
        for start in range(0, len(slots), _FORWARDED_AT_ONCE):
            rows = slice(start, start + _FORWARDED_AT_ONCE)
            logits = self.model(self._padded([self._encode(text[:-1]) for text in self._texts[name][rows]]))
            everywhere = logits.float().log_softmax(dim=-1).cpu().numpy()
            found.append(np.take_along_axis(everywhere, slots[rows, :, None].clip(min=1) - 1, axis=1))
        return np.concatenate(found)

    def _write(self, step: int) -> np.ndarray:
        test, by_length = self._sets["test"], defaultdict(list)
        uniform = torch.from_numpy(draws(self._hparams, "test", test, step)).to(self._device)
        written = np.full(uniform.shape, END, np.uint8)
        for row, length in enumerate(test.answer_at):
            by_length[length].append(row)
        for length, alike in by_length.items():
            for start in range(0, len(alike), _DECODED_AT_ONCE):
                rows = alike[start : start + _DECODED_AT_ONCE]
                tokens = torch.tensor(
                    [self._encode(self._texts["test"][row][:length]) for row in rows], device=self._device
                )
                for offset in range(uniform.shape[1]):
                    chosen = choose(
                        self.model(tokens)[:, -1].float(), self._hparams.evaluation.temperature, uniform[rows, offset]
                    )
                    tokens = torch.cat([tokens, chosen[:, None]], dim=1)
                written[rows] = tokens[:, length:].cpu().numpy()
        return written
