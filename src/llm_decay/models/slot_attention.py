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
        return like.new_zeros(self.rows, like.shape[1], self.length, like.shape[3])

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
        self.prompts = [
            (span, torch.arange(span.stop, device=device) <= self.positions[span.flat, None])
            for span in spans
            if span.stop - span.start > 1
        ]
        # Sequences with one new token are attended together. Rows between them get a dummy query.
        singles = [span for span in spans if span.stop - span.start == 1]
        self.single_rows = torch.tensor([span.row for span in singles], dtype=torch.long, device=device)
        self.single_offsets = torch.tensor([span.offset for span in singles], dtype=torch.long, device=device)
        lengths = torch.ones(max((span.row + 1 for span in singles), default=0), dtype=torch.long, device=device)
        lengths[self.single_rows] = self.positions[self.single_offsets] + 1
        longest = max((span.stop for span in singles), default=0)
        self.single_mask = (torch.arange(longest, device=device) < lengths[:, None])[:, None, None]
        self.layers_served = 0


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
    extras = [attention_mask, *(options.get(name) for name in ("softcap", "s_aux", "position_bias", "alibi"))]
    if slot_batch is None or any(extra is not None for extra in extras):
        raise Unsupported
    batch, device = slot_batch, query.device
    batch.layers_served += 1
    keys, values = batch.cache.layer(module, key, value)
    rows, positions = batch.rows.to(device), batch.positions.to(device)
    keys[rows, :, positions] = key[0].transpose(0, 1)
    values[rows, :, positions] = value[0].transpose(0, 1)

    queries = query[0].transpose(0, 1)
    out = queries.new_empty(*queries.shape[:2], value.shape[-1])
    if len(batch.single_rows):
        single_rows, offsets = batch.single_rows.to(device), batch.single_offsets.to(device)
        count, *_, longest = batch.single_mask.shape
        by_row = queries.new_zeros(count, *queries.shape[1:])
        by_row[single_rows] = queries[offsets]
        # Query heads that share a key head go in as its queries, so each key is read once.
        attended = scaled_dot_product_attention(
            by_row.view(count, key.shape[1], -1, query.shape[-1]),
            keys[:count, :, :longest],
            values[:count, :, :longest],
            attn_mask=batch.single_mask.to(device),
            scale=scaling,
        )
        out[offsets] = attended.reshape(count, *out.shape[1:])[single_rows]
    for span, mask in batch.prompts:
        out[span.flat] = scaled_dot_product_attention(
            query[:, :, span.flat],
            keys[span.row, None, :, : span.stop],
            values[span.row, None, :, : span.stop],
            attn_mask=mask.to(device),
            scale=scaling,
            enable_gqa=True,
        )[0].transpose(0, 1)
    return out[None], None


transformers.AttentionInterface.register(NAME, slot_attention)
