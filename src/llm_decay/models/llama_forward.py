"""The forward pass of the Llama family in as few calls to torch as it can take.

With one sequence on a CPU, the time between the matrix products counts.
Each sum is taken in transformers' order, so that the two round alike and a seed gives the same reply.
"""

from typing import Any

import torch
from torch import nn
from torch.nn.functional import silu

from llm_decay.models.slot_attention import SlotBatch, attend, layer_windows

FAMILY = ("llama", "mistral", "qwen2")


class LlamaForward:
    """For a model in float32, whose linear layers may be packed. Calling `forward` skips torch's hooks."""

    def __init__(self, model: Any) -> None:
        self._body, self._head = model.model, model.lm_head
        first = self._body.layers[0].self_attn
        self._heads, self._width, self._scale = model.config.num_attention_heads, first.head_dim, first.scaling
        self._epsilon = torch.tensor(model.config.rms_norm_eps)
        # Nothing reads the last layer's output for the rest of a prompt. But BLAS rounds otherwise with fewer rows.
        self._trimmed = None if isinstance(self._head, nn.Linear) else self._body.layers[-1].self_attn
        self._layers = [
            (
                (layer.self_attn, window, layer.input_layernorm.weight, layer.post_attention_layernorm.weight),
                [getattr(layer.self_attn, f"{name}_proj").forward for name in "qkvo"],
                [getattr(layer.mlp, f"{name}_proj").forward for name in ("gate", "up", "down")],
            )
            for layer, window in zip(self._body.layers, layer_windows(model.config), strict=True)
        ]

    def __call__(self, ids: list[int], batch: SlotBatch, ends: list[int]) -> torch.Tensor:
        """The logits that follow the tokens at `ends`."""
        hidden = self._body.embed_tokens(torch.tensor(ids))
        cos, sin = (part[0, :, None] for part in self._body.rotary_emb(hidden, batch.positions[None]))
        half, shape = self._width // 2, (len(ids), -1, self._width)
        sin = torch.cat([-sin[..., :half], sin[..., half:]], dim=-1)
        for (module, window, before, after), (query, key, value, output), (gate, up, down) in self._layers:
            normed = self._norm(hidden, before)
            both = torch.cat([query(normed), key(normed)], dim=1).view(shape)
            both = both.roll(half, -1).mul_(sin).add_(both.mul_(cos))
            queries, keys = both.tensor_split([self._heads], dim=1)
            attended = attend(batch, module, queries, keys, value(normed).view(shape), self._scale, window).flatten(1)
            if module is self._trimmed:
                hidden, attended = hidden[ends], attended[ends]
            hidden = output(attended).add_(hidden)
            normed = self._norm(hidden, after)
            hidden = down(silu(gate(normed), inplace=True).mul_(up(normed))).add_(hidden)
        return self._head(self._norm(hidden if self._trimmed else hidden[ends], self._body.norm.weight))

    def _norm(self, hidden: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
        return (hidden * (hidden * hidden).mean(dim=1, keepdim=True).add_(self._epsilon).rsqrt_()).mul_(weight)
