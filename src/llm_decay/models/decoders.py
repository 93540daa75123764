"""What the local back end needs from a model's forward pass, and the way that suits every architecture."""

from dataclasses import dataclass
from typing import Any, Protocol

import torch


@dataclass(eq=False)
class Sequence:
    """A prompt and the reply so far. `tokens` grows to at most `limit`."""

    tokens: list[int]
    limit: int
    # How many of the tokens the decoder has been through.
    seen: int = 0


class Decoder(Protocol):
    name: str

    def admit(self, sequence: Sequence) -> bool:
        """Take on a sequence if there is room. An idle decoder always has room."""
        ...

    def step(self) -> tuple[list[Sequence], torch.Tensor]:
        """One forward pass. Returns the sequences that it has seen to their end, and their next token's logits."""
        ...

    def release(self, sequence: Sequence) -> None: ...


class PlainDecoder:
    """One sequence at a time, through the model's own attention and cache."""

    name = "one at a time"

    def __init__(self, model: Any) -> None:
        self._model = model
        self._sequence: Sequence | None = None
        self._cache: Any = None

    def admit(self, sequence: Sequence) -> bool:
        self._sequence = self._sequence or sequence
        return self._sequence is sequence

    def step(self) -> tuple[list[Sequence], torch.Tensor]:
        sequence = self._sequence
        assert sequence is not None
        ids = torch.tensor([sequence.tokens[sequence.seen :]], device=self._model.device)
        output = self._model(input_ids=ids, cache=self._cache, use_cache=True)
        self._cache = getattr(output, "cache", None)
        # A model that keeps its state under another name is given the whole text every time.
        sequence.seen = 0 if self._cache is None else len(sequence.tokens)
        return [sequence], output.logits[:, -1]

    def release(self, sequence: Sequence) -> None:
        self._sequence = self._cache = None
