"""The paper's model: a pre-norm decoder with no biases. It computes only what the loss or the sampler will read."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, embedding, gelu, linear, scaled_dot_product_attention

from llm_decay.arithmetic.recipe import Architecture

_ROPE_BASE = 10_000
_T5_BUCKETS, _T5_DISTANCE = 32, 128

# For each layer, the keys and values of the positions so far.
Cache = list[tuple[Tensor, Tensor]]


@dataclass(frozen=True)
class _View:
    """What attention needs to know of positions. `at` picks, in each row, those whose output is wanted."""

    # Added to the scores: heads (or 1) by queries by keys, after a batch axis if there is an `at`.
    bias: Tensor
    # RoPE's angles for the keys, and for the queries.
    angles: tuple[Tensor, Tensor] | None
    at: Tensor | None
    # Whether the bias does nothing but hide later positions from all earlier ones.
    plainly_causal: bool


def _pick(stream: Tensor, at: Tensor) -> Tensor:
    rows, length, width = stream.shape
    places = at + length * torch.arange(rows, device=at.device)[:, None]
    return stream.reshape(-1, width).index_select(0, places.flatten()).view(rows, -1, width)


def _rotate(heads: Tensor, angles: Tensor) -> Tensor:
    first, second = heads.chunk(2, dim=-1)
    cos, sin = angles.cos().to(heads.dtype), angles.sin().to(heads.dtype)
    return torch.cat([first * cos - second * sin, first * sin + second * cos], dim=-1)


def t5_buckets(distances: Tensor) -> Tensor:
    """Half of the buckets hold one distance each. The others widen geometrically."""
    near = _T5_BUCKETS // 2
    far = near + (near * torch.log(distances.clamp(min=1) / near) / math.log(_T5_DISTANCE / near)).long()
    return torch.where(distances < near, distances.clamp(min=0), far.clamp(max=_T5_BUCKETS - 1))


class Block(nn.Module):
    def __init__(self, shape: Architecture) -> None:
        super().__init__()
        self.shape, width = shape, shape.width
        self.attention_norm, self.mlp_norm = nn.LayerNorm(width, bias=False), nn.LayerNorm(width, bias=False)
        self.attention_in = nn.Linear(width, 3 * width, bias=False)
        self.attention_out = nn.Linear(width, width, bias=False)
        self.mlp_in = nn.Linear(width, 4 * width, bias=False)
        self.mlp_out = nn.Linear(4 * width, width, bias=False)

    def forward(
        self, stream: Tensor, view: _View, past: tuple[Tensor, Tensor] | None
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        share, normed = self.shape.dropout * self.training, self.attention_norm(stream)
        if view.at is None:
            query, key, value = self.attention_in(normed).chunk(3, dim=-1)
        else:
            for_queries, for_others = self.attention_in.weight.split([self.shape.width, 2 * self.shape.width])
            key, value = linear(normed, for_others).chunk(2, dim=-1)
            stream, query = _pick(stream, view.at), linear(_pick(normed, view.at), for_queries)
        query, key, value = (part.unflatten(-1, (self.shape.heads, -1)).transpose(1, 2) for part in (query, key, value))
        if view.angles:
            key, query = _rotate(key, view.angles[0]), _rotate(query, view.angles[1])
        if past:
            key, value = torch.cat([past[0], key], dim=2), torch.cat([past[1], value], dim=2)
        attended = self._attend(query, key, value, view, share).transpose(1, 2).flatten(2)
        stream = stream + dropout(self.attention_out(attended), share, share > 0)
        hidden = (gelu if self.shape.activation == "gelu" else torch.relu_)(self.mlp_in(self.mlp_norm(stream)))
        return stream + dropout(self.mlp_out(hidden), share, share > 0), (key, value)

    def _attend(self, query: Tensor, key: Tensor, value: Tensor, view: _View, share: float) -> Tensor:
        if query.is_cuda:
            bias = None if view.plainly_causal else view.bias.to(query.dtype)
            return scaled_dot_product_attention(query, key, value, bias, share, is_causal=view.plainly_causal)
        # On a CPU, at these lengths, this is faster than the fused kernel.
        weights = (query @ key.transpose(2, 3) / math.sqrt(query.shape[-1]) + view.bias).softmax(dim=-1)
        return dropout(weights, share, share > 0) @ value


class Transformer(nn.Module):
    def __init__(self, shape: Architecture, vocabulary: int) -> None:
        super().__init__()
        self.shape = shape
        self.tokens = nn.Embedding(vocabulary, shape.width)
        self.positions = nn.Embedding(shape.block_size, shape.width) if shape.positions == "learned" else None
        self.distances = nn.Embedding(_T5_BUCKETS, shape.heads) if shape.positions == "t5" else None
        self.blocks = nn.ModuleList(Block(shape) for _ in range(shape.layers))
        self.norm = nn.LayerNorm(shape.width, bias=False)
        self.head = None if shape.tied else nn.Linear(shape.width, vocabulary, bias=False)
        for name, weight in self.named_parameters():
            if weight.dim() == 2:
                # Layers that write to the residual stream start smaller, the more of them there are.
                nn.init.normal_(weight, std=0.02 / math.sqrt(2 * shape.layers) if "_out" in name else 0.02)

    def forward(self, tokens: Tensor, at: Tensor | None = None, cache: Cache | None = None) -> Tensor:
        """Logits at every position, or at those that `at` lists for each row, where the last layer alone works.

        A cache holds the positions before these tokens, and is extended by them.
        """
        start = cache[0][0].shape[2] if cache else 0
        keys = torch.arange(start + tokens.shape[1], device=tokens.device)
        stream = self.tokens(tokens)
        if self.positions is not None:
            stream = stream + self.positions.weight[start : len(keys)]
        stream = dropout(stream, self.shape.dropout, self.training and self.shape.dropout > 0)
        everywhere, seen = self._view(keys, start, None), []
        for layer, block in enumerate(self.blocks):
            view = self._view(keys, start, at) if at is not None and layer == len(self.blocks) - 1 else everywhere
            stream, remembered = block(stream, view, cache[layer] if cache else None)
            seen.append(remembered)
        if cache is not None:
            cache[:] = seen
        return linear(self.norm(stream), (self.head or self.tokens).weight)

    def _view(self, keys: Tensor, start: int, at: Tensor | None) -> _View:
        queries = keys[start:] if at is None else start + at
        distances = queries[..., None] - keys
        bias = torch.where(distances < 0, -math.inf, 0.0).unsqueeze(-3)
        if self.distances is not None:
            bias = bias + embedding(t5_buckets(distances), self.distances.weight).movedim(-1, -3)
        angles = None
        if self.shape.positions == "rope":
            pairs = self.shape.width // self.shape.heads // 2
            rates = _ROPE_BASE ** -(torch.arange(pairs, device=keys.device) / pairs)
            angles = keys[start:, None] * rates, (queries[..., None] * rates).unsqueeze(-3)
        return _View(bias, angles, at, at is None and start == 0 and self.distances is None)
