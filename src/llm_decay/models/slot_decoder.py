"""Continuous batching with no padding: new prompts and running replies share each forward pass."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import torch

from llm_decay.models import slot_attention
from llm_decay.models.decoders import Decoder, PlainDecoder, Sequence
from llm_decay.models.llama_forward import FAMILY, LlamaForward
from llm_decay.models.loading import context_length
from llm_decay.models.slot_attention import SlotBatch, SlotCache, Span, Unsupported, layer_windows

# From a flat run of tokens to the logits that follow some of them.
Forward = Callable[[list[int], SlotBatch, list[int]], torch.Tensor]

# Prompt tokens in one pass. It bounds memory, and matrix products gain nothing beyond it on a CPU.
_PROMPT_TOKENS = {"cpu": 512, "cuda": 4096}
# A shorter shared start is not worth a copy, or a wait.
_WORTH_SHARING = 16


class SlotDecoder:
    """A sequence owns one row of the cache. A freed row keeps its content, for later prompts that start alike."""

    name = "continuous batching"

    def __init__(self, model: Any, slots: int, cache_bytes: int, forward: Forward | None = None) -> None:
        self._model, self._slots, self._cache_bytes = model, slots, cache_bytes
        self._device, self._forward = model.device, forward or self._own_forward
        self._cache = SlotCache()
        self._owners: list[Sequence | None] = []
        self._leftovers: dict[int, list[int]] = {}
        self.windows: list[int | None] = []

    @property
    def layers_served(self) -> int:
        return len(self.windows)

    def admit(self, sequence: Sequence) -> bool:
        running = [owner for owner in self._owners if owner]
        if sequence.limit > self._cache.length or len(running) == self._cache.rows:
            length = -(-max(member.limit for member in [sequence, *running]) // 64) * 64
            per_token = self._cache.bytes_per_token()
            rows = max(1, min(self._slots, self._cache_bytes // (length * per_token) if per_token else 1))
            if rows <= len(running):
                return False
            self._close_gaps()
            self._cache.resize(rows, length)
            self._owners = [*self._owners[: len(running)], *[None] * (rows - len(running))]
            self._leftovers.clear()
        free = [row for row, owner in enumerate(self._owners) if owner is None]
        # The lowest rows first, because attention reads all rows up to the highest one in use.
        near = [row for row in free if row <= len(running)]
        row = max(near, key=lambda row: _shared(self._leftovers.get(row, []), sequence.tokens))
        self._owners[row] = sequence
        return True

    def release(self, sequence: Sequence) -> None:
        row = self._owners.index(sequence)
        self._owners[row], self._leftovers[row] = None, sequence.tokens[: sequence.seen]

    def step(self) -> tuple[list[Sequence], torch.Tensor]:
        self._close_gaps()
        spans, ids = self._plan()
        batch = SlotBatch(self._cache, spans, self._device)
        ready, ends = [], []
        for span in spans:
            sequence = self._owners[span.row]
            assert sequence is not None
            sequence.seen = span.stop
            if span.stop == len(sequence.tokens):
                ready.append(sequence)
                ends.append(span.flat.stop - 1)
        logits = self._forward(ids, batch, ends or [0])
        self.windows = batch.windows
        return ready, logits[: len(ready)]

    def _own_forward(self, ids: list[int], batch: SlotBatch, ends: list[int]) -> torch.Tensor:
        return self._model(
            input_ids=torch.tensor([ids], device=self._device),
            position_ids=batch.positions[None],
            logits_to_keep=torch.tensor(ends),
            use_cache=False,
            slot_batch=batch,
        ).logits[0]

    def _plan(self) -> tuple[list[Span], list[int]]:
        """Every running reply's new token, and as much of the new prompts as one pass allows."""
        spans: list[Span] = []
        ids: list[int] = []
        reading: list[Sequence] = []
        allowance = _PROMPT_TOKENS[self._device.type]
        for row, sequence in enumerate(self._owners):
            if sequence is None:
                continue
            if sequence.seen == 0 and not (allowance > 0 and self._start(row, sequence, reading)):
                continue
            unseen = len(sequence.tokens) - sequence.seen
            taken = 1 if unseen == 1 else min(unseen, allowance)
            if unseen > 1:
                allowance -= taken
                reading.append(sequence)
            if taken:
                spans.append(Span(row, sequence.seen, sequence.seen + taken, len(ids)))
                ids += sequence.tokens[sequence.seen : sequence.seen + taken]
        return spans, ids

    def _start(self, row: int, sequence: Sequence, reading: list[Sequence]) -> bool:
        """Reuse the longest known start of a prompt. False if it pays to wait for one that is being read now."""
        # The last token must go through the model, for its logits.
        prompt = sequence.tokens[:-1]
        known = {at: _shared(tokens, prompt) for at, tokens in self._leftovers.items()}
        known |= {
            at: min(owner.seen, _shared(owner.tokens, prompt))
            for at, owner in enumerate(self._owners)
            if owner and owner.seen
        }
        source = max(known, key=known.__getitem__, default=row)
        if known.get(source, 0) < known.get(row, 0) + _WORTH_SHARING:
            source = row
        reusable = known.get(source, 0)
        if any(_shared(other.tokens, prompt) >= reusable + _WORTH_SHARING for other in reading):
            return False
        if source != row:
            self._cache.copy(source, row, reusable)
        self._leftovers.pop(row, None)
        sequence.seen = reusable
        return True

    def _close_gaps(self) -> None:
        """Move the highest sequences down into free rows."""
        taken = [row for row, owner in enumerate(self._owners) if owner]
        gaps = [row for row in range(len(taken)) if self._owners[row] is None]
        for gap, row in zip(gaps, reversed(taken), strict=False):
            sequence = self._owners[row]
            assert sequence is not None
            self._owners[gap], self._owners[row] = sequence, None
            if sequence.seen:
                self._cache.copy(row, gap, sequence.seen)
                self._leftovers.pop(gap, None)


def _shared(first: list[int], second: list[int]) -> int:
    differences = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def best_decoder(model: Any, slots: int, cache_bytes: int, rounds_to_16_bits: bool = False) -> Decoder:
    """The slot decoder if it gives this model's own logits on a trial, else the plain one."""
    config = model.config.get_text_config()
    if _changes_with_length(config):
        return PlainDecoder(model)
    own_attention = model.config._attn_implementation
    trial = [[5, 9, 2, 7, 4, 11], [3, 8, 6, 10]]
    expected = torch.cat([model(input_ids=torch.tensor([ids], device=model.device)).logits[:, -1] for ids in trial])
    is_float32 = model.dtype == torch.float32
    tolerance = (1e-3 if is_float32 and not rounds_to_16_bits else 5e-2) * expected.abs().max()
    is_llama = model.config.model_type in FAMILY and config.hidden_act == "silu"
    model.set_attn_implementation(slot_attention.NAME)
    for forward in [LlamaForward(model), None] if is_llama and is_float32 and model.device.type == "cpu" else [None]:
        decoder = SlotDecoder(model, slots, cache_bytes, forward)
        # Architectures that do not take a flat run of tokens fail in many ways.
        with suppress(Unsupported, TypeError, ValueError, RuntimeError, IndexError):
            found = _trial_logits(decoder, trial)
            if _keeps_its_windows(model, decoder.windows) and (found - expected).abs().max() <= tolerance:
                return decoder
    model.set_attn_implementation(own_attention)
    return PlainDecoder(model)


def _changes_with_length(config: Any) -> bool:
    """Chunks and length-dependent positions only show on long texts, where no short trial would find them."""
    rope = getattr(config, "rope_parameters", None) or {}
    ropes = {one.get("rope_type") for one in [rope, *rope.values()] if isinstance(one, dict)}
    other_layers = set(getattr(config, "layer_types", None) or []) - {"full_attention", "sliding_attention"}
    return bool(other_layers or ropes & {"dynamic", "longrope"} or getattr(config, "attention_chunk_size", None))


def _keeps_its_windows(model: Any, told: list[int | None]) -> bool:
    """No trial is as long as a window either, so every layer must tell attention of the one that its config has."""
    context = context_length(model)
    stated = layer_windows(model.config.get_text_config())
    return [min(window or context, context) for window in told] == [min(one or context, context) for one in stated]


def _trial_logits(decoder: SlotDecoder, trial: list[list[int]]) -> torch.Tensor:
    """The second prompt joins while the first is being answered, and its last token comes a pass later."""
    first, second = Sequence(trial[0][:-2], len(trial[0])), Sequence(trial[1][:-1], len(trial[1]))
    decoder.admit(first)
    decoder.step()
    first.tokens.append(trial[0][-2])
    together = decoder.admit(second)
    decoder.step()
    first.tokens.append(trial[0][-1])
    second.tokens.append(trial[1][-1])
    logits = decoder.step()[1]
    decoder.release(first)
    if not together:
        decoder.admit(second)
        logits = torch.cat([logits, decoder.step()[1]])
    decoder.release(second)
    return logits
