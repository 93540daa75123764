"""The paper's model: a pre-norm decoder with no biases. It computes only what the loss or the sampler will read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, embedding, gelu, linear, scaled_dot_product_attention

from llm_decay.arithmetic.run.hyperparameters import Architecture

_ROPE_BASE = 10_000
_T5_BUCKETS, _T5_DISTANCE = 32, 128

# For each layer, the keys and values of the positions so far.
Cache = list[list[Tensor]]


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


@dataclass(frozen=True)
class _Stream:
    """A vector for each position of each row. With `which`, the vectors are only the distinct ones."""

    vectors: Tensor
    which: Tensor | None = None

    def spread(self, computed: Tensor) -> Tensor:
        """What was computed from each of the vectors, by row and position."""
        if self.which is None:
            return computed
        return computed.index_select(0, self.which.flatten()).unflatten(0, self.which.shape)

    def picked(self, at: Tensor | None) -> Tensor:
        if at is None:
            return self.spread(self.vectors)
        if self.which is None:
            return _pick(self.vectors, at)
        return _Stream(self.vectors, self.which.gather(1, at)).picked(None)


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

    def forward(self, entering: _Stream, view: _View, memory: list[Tensor] | None) -> Tensor:
        """`memory` holds the keys and values of earlier positions, or is empty, and is extended by these."""
        share, stream = self.shape.dropout * self.training, entering.picked(view.at)
        normed = self.attention_norm(entering.vectors)
        if view.at is not None and memory is None and not (view.angles or stream.is_cuda):
            attended = self._attend_folded(self.attention_norm(stream), entering.spread(normed), view, share)
        else:
            if view.at is None:
                parts = entering.spread(self.attention_in(normed)).chunk(3, dim=-1)
            else:
                for_queries, for_others = self.attention_in.weight.split([self.shape.width, 2 * self.shape.width])
                others = entering.spread(linear(normed, for_others)).chunk(2, dim=-1)
                parts = linear(self.attention_norm(stream), for_queries), *others
            attended = self._attend(parts, view, memory, share)
        stream = stream + dropout(attended, share, share > 0)
        hidden = (gelu if self.shape.activation == "gelu" else torch.relu_)(self.mlp_in(self.mlp_norm(stream)))
        return stream + dropout(self.mlp_out(hidden), share, share > 0)

    def _attend(self, parts: Sequence[Tensor], view: _View, memory: list[Tensor] | None, share: float) -> Tensor:
        query, key, value = (part.unflatten(-1, (self.shape.heads, -1)).transpose(1, 2) for part in parts)
        if view.angles:
            key, query = _rotate(key, view.angles[0]), _rotate(query, view.angles[1])
        if memory:
            key, value = torch.cat([memory[0], key], dim=2), torch.cat([memory[1], value], dim=2)
        if memory is not None:
            memory[:] = key, value
        if query.is_cuda:
            bias = None if view.plainly_causal else view.bias.to(query.dtype)
            heads = scaled_dot_product_attention(query, key, value, bias, share, is_causal=view.plainly_causal)
        else:
            # On a CPU, at these lengths, this is faster than the fused kernel.
            scores = torch.add(view.bias, query @ key.transpose(2, 3), alpha=query.shape[-1] ** -0.5)
            heads = dropout(scores.softmax(dim=-1), share, share > 0) @ value
        return self.attention_out(heads.transpose(1, 2).flatten(2))

    def _attend_folded(self, asking: Tensor, normed: Tensor, view: _View, share: float) -> Tensor:
        """The same for a few queries. Keys' and values' weights are applied to those, and not to every position."""
        rows, queries, width = asking.shape
        heads = self.shape.heads
        for_queries, for_keys, for_values = self.attention_in.weight.view(3, heads, -1, width)
        matching = torch.einsum("hdi,hdj->ihj", for_queries, for_keys).flatten(1) * (width // heads) ** -0.5
        writing = torch.einsum("hdj,ohd->hjo", for_values, self.attention_out.weight.view(width, heads, -1))
        scores = (asking @ matching).view(rows, -1, width) @ normed.transpose(1, 2)
        weights = (scores.view(rows, queries, heads, -1) + view.bias.transpose(1, 2)).softmax(dim=-1)
        gathered = dropout(weights, share, share > 0).flatten(1, 2) @ normed
        return gathered.view(rows, queries, -1) @ writing.flatten(0, 1)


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
        if cache == []:
            cache += [[] for _ in self.blocks]
        keys = torch.arange(start + tokens.shape[1], device=tokens.device)
        stream, everywhere = self._embed(tokens, start), self._view(keys, start, None)
        for layer, block in enumerate(self.blocks):
            view = self._view(keys, start, at) if at is not None and layer == len(self.blocks) - 1 else everywhere
            stream = _Stream(block(stream, view, cache[layer] if cache else None))
        return linear(self.norm(stream.vectors), (self.head or self.tokens).weight)

    def _embed(self, tokens: Tensor, start: int) -> _Stream:
        """Without dropout there is a vector for each token and position, far fewer than in a batch."""
        length, dropping = tokens.shape[1], self.training and self.shape.dropout > 0
        places = None if self.positions is None else self.positions.weight[start : start + length]
        if dropping or tokens.is_cuda:
            vectors = self.tokens(tokens) if places is None else self.tokens(tokens) + places
            return _Stream(dropout(vectors, self.shape.dropout, dropping))
        if places is None:
            return _Stream(self.tokens.weight, tokens)
        pairs = (self.tokens.weight + places[:, None]).flatten(0, 1)
        return _Stream(pairs, tokens + self.tokens.num_embeddings * torch.arange(length))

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
