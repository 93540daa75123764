"""Attention for a flat run of tokens that belong to many sequences, each with its own row of a cache.

transformers calls it in place of its own attention, so the rest of each architecture is used as it is.
"""

from dataclasses import dataclass
from typing import Any

import torch
import transformers
from torch.nn.functional import scaled_dot_product_attention

NAME = "llm_decay_slots"


class Unsupported(Exception):
    """The model's attention needs something that this one lacks."""


class SlotCache:
    """Keys and values, each (rows, heads, length, width), per attention layer."""

    def __init__(self) -> None:
        self.rows = self.length = 0
        self._layers: dict[Any, list[torch.Tensor]] = {}

    def bytes_per_token(self) -> int:
        return sum(part[0, :, 0].numel() * part.element_size() for parts in self._layers.values() for part in parts)

    def layer(self, module: Any, key: torch.Tensor, value: torch.Tensor) -> list[torch.Tensor]:
        if module not in self._layers:
            self._layers[module] = [self._blank(key), self._blank(value)]
        return self._layers[module]

    def _blank(self, like: torch.Tensor) -> torch.Tensor:
        # Zeros, because a masked NaN would still spoil the sum.
        return like.new_zeros(self.rows, like.shape[1], self.length, like.shape[-1])

    def resize(self, rows: int, length: int) -> None:
        """Keep what fits. One tensor at a time, so that memory does not double."""
        kept_rows, kept_length = min(rows, self.rows), min(length, self.length)
        self.rows, self.length = rows, length
        for parts in self._layers.values():
            for index, old in enumerate(parts):
                parts[index] = self._blank(old)
                parts[index][:kept_rows, :, :kept_length] = old[:kept_rows, :, :kept_length]

    def copy(self, source: int, target: int, length: int) -> None:
        for parts in self._layers.values():
            for part in parts:
                part[target, :, :length] = part[source, :, :length]


@dataclass(frozen=True)
class Span:
    """The tokens `start` to `stop` of the sequence in `row`, which begin at `offset` in the flat run."""

    row: int
    start: int
    stop: int
    offset: int

    @property
    def flat(self) -> slice:
        return slice(self.offset, self.offset + self.stop - self.start)


class SlotBatch:
    """Where the tokens of one forward pass belong. Built once, and used by every layer."""

    def __init__(self, cache: SlotCache, spans: list[Span], device: torch.device) -> None:
        self.cache = cache
        self.rows = torch.tensor([span.row for span in spans for _ in range(span.start, span.stop)], device=device)
        self.positions = torch.tensor([at for span in spans for at in range(span.start, span.stop)], device=device)
        self.prompts = [span for span in spans if span.stop - span.start > 1]
        # Sequences with one new token are attended together. Rows between them get a dummy query.
        self.singles = [span for span in spans if span.stop - span.start == 1]
        self.single_rows = torch.tensor([span.row for span in self.singles], dtype=torch.long, device=device)
        self.single_offsets = torch.tensor([span.offset for span in self.singles], dtype=torch.long, device=device)
        self.count = max((span.row + 1 for span in self.singles), default=0)
        self.is_one_token_a_row = not self.prompts and self.count == len(self.singles)
        # Each layer's window, in the order in which they came.
        self.windows: list[int | None] = []
        self._masks: dict[tuple[Any, ...], tuple[slice, torch.Tensor]] = {}

    @property
    def layers_served(self) -> int:
        return len(self.windows)

    def visible(self, span: Span | None, window: int | None, like: torch.Tensor) -> tuple[slice, torch.Tensor]:
        """The places in the cache that a prompt, or else the single tokens, can see, and a mask to add over them."""
        if (key := (span, window, like.device)) not in self._masks:
            spans = [span] if span else self.singles
            first = max(0, min(one.start for one in spans) + 1 - window) if window else 0
            places = slice(first, max(one.stop for one in spans))
            if span:
                at = self.positions[span.flat, None]
            else:
                at = self.positions.new_full((self.count, 1, 1, 1), first)
                at[self.single_rows, 0, 0, 0] = self.positions[self.single_offsets]
            back = at.to(like.device) - torch.arange(places.start, places.stop, device=like.device)
            hidden = (back < 0) | (back >= (window or places.stop))
            self._masks[key] = places, like.new_zeros(back.shape).masked_fill_(hidden, -torch.inf)
        return self._masks[key]


def layer_windows(config: Any) -> list[int | None]:
    """How many tokens each layer sees, by the model's config. None is all of them."""
    window = getattr(config, "sliding_window", None) or None
    kinds = getattr(config, "layer_types", None) or ["sliding_attention"] * config.num_hidden_layers
    return [window if kind == "sliding_attention" else None for kind in kinds]


def attend(
    batch: SlotBatch,
    module: Any,
    queries: torch.Tensor,
    new_keys: torch.Tensor,
    new_values: torch.Tensor,
    scale: float | None,
    window: int | None = None,
    softcap: float | None = None,
    sinks: torch.Tensor | None = None,
) -> torch.Tensor:
    """Tensors are (tokens, heads, width). `sinks` has a logit for each head, which takes a share and adds nothing."""
    device, key_heads = queries.device, new_keys.shape[1]
    batch.windows.append(window)
    keys, values = batch.cache.layer(module, new_keys, new_values)
    rows, positions = batch.rows.to(device), batch.positions.to(device)
    keys[rows, :, positions] = new_keys
    values[rows, :, positions] = new_values

    def attend_singles(by_row: torch.Tensor) -> torch.Tensor:
        places, mask = batch.visible(None, window, queries)
        # Query heads that share a key head go in as its queries, so each key is read once.
        grouped = by_row.reshape(batch.count, key_heads, -1, by_row.shape[-1])
        seen = keys[: batch.count, :, places], values[: batch.count, :, places]
        sunk = None if sinks is None else sinks.view(key_heads, -1, 1)
        return _attention(grouped, *seen, mask, scale, softcap, sunk).reshape(batch.count, by_row.shape[1], -1)

    if batch.is_one_token_a_row:
        return attend_singles(queries)
    out = queries.new_empty(*queries.shape[:2], new_values.shape[-1])
    if batch.singles:
        single_rows, offsets = batch.single_rows.to(device), batch.single_offsets.to(device)
        by_row = queries.new_zeros(batch.count, *queries.shape[1:])
        by_row[single_rows] = queries[offsets]
        out[offsets] = attend_singles(by_row)[single_rows]
    for span in batch.prompts:
        places, mask = batch.visible(span, window, queries)
        seen = keys[span.row, None, :, places], values[span.row, None, :, places]
        sunk = None if sinks is None else sinks.view(-1, 1, 1)
        asking = queries[None, span.flat].transpose(1, 2)
        out[span.flat] = _attention(asking, *seen, mask, scale, softcap, sunk)[0].transpose(0, 1)
    return out


def _attention(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    mask: torch.Tensor,
    scale: float | None,
    softcap: float | None,
    sinks: torch.Tensor | None,
) -> torch.Tensor:
    if softcap is None and sinks is None:
        return scaled_dot_product_attention(query, key, value, attn_mask=mask, scale=scale, enable_gqa=True)
    # torch's fused attention has neither Gemma 2's cap nor gpt-oss's sinks.
    if (sharing := query.shape[1] // key.shape[1]) > 1:
        key, value = key.repeat_interleave(sharing, dim=1), value.repeat_interleave(sharing, dim=1)
    scores = (query @ key.mT).float() * (scale or query.shape[-1] ** -0.5)
    scores = (softcap * (scores / softcap).tanh() if softcap else scores) + mask
    total = scores.logsumexp(dim=-1, keepdim=True)
    total = total if sinks is None else torch.logaddexp(total, sinks.float())
    return (scores - total).exp().to(value.dtype) @ value


def slot_attention(
    module: Any,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: torch.Tensor | None,
    scaling: float | None = None,
    slot_batch: SlotBatch | None = None,
    **options: Any,
) -> tuple[torch.Tensor, None]:
    """Takes (1, heads, tokens, width) and returns (1, tokens, heads, width), as transformers expects."""
    extras = [attention_mask, *(options.get(name) for name in ("position_bias", "alibi"))]
    if slot_batch is None or any(extra is not None for extra in extras):
        raise Unsupported
    queries, keys, values = (part[0].transpose(0, 1) for part in (query, key, value))
    window, softcap, sinks = (options.get(name) for name in ("sliding_window", "softcap", "s_aux"))
    return attend(slot_batch, module, queries, keys, values, scaling, window or None, softcap, sinks)[None], None


transformers.AttentionInterface.register(NAME, slot_attention)
