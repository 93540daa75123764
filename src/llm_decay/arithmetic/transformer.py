"""The paper's model: a pre-norm decoder with learned positions, tied embeddings and no biases."""

import math

import torch
from torch import nn
from torch.nn.functional import gelu, scaled_dot_product_attention

from llm_decay.arithmetic.settings import Architecture


class Block(nn.Module):
    def __init__(self, shape: Architecture) -> None:
        super().__init__()
        self.heads, width = shape.heads, shape.width
        self.attention_norm, self.mlp_norm = nn.LayerNorm(width, bias=False), nn.LayerNorm(width, bias=False)
        self.attention_in, self.attention_out = (
            nn.Linear(width, 3 * width, bias=False),
            nn.Linear(width, width, bias=False),
        )
        self.mlp_in, self.mlp_out = (
            nn.Linear(width, 4 * width, bias=False),
            nn.Linear(4 * width, width, bias=False),
        )
        self.dropout = nn.Dropout(shape.dropout)

    def forward(self, stream: torch.Tensor) -> torch.Tensor:
        projected = self.attention_in(self.attention_norm(stream))
        query, key, value = projected.unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        dropout = self.dropout.p if self.training else 0.0
        attended = scaled_dot_product_attention(query, key, value, dropout_p=dropout, is_causal=True)
        stream = stream + self.dropout(self.attention_out(attended.transpose(1, 2).flatten(2)))
        return stream + self.dropout(self.mlp_out(gelu(self.mlp_in(self.mlp_norm(stream)))))


class Transformer(nn.Module):
    def __init__(self, shape: Architecture, vocabulary: int) -> None:
        super().__init__()
        self.tokens, self.positions = (
            nn.Embedding(vocabulary, shape.width),
            nn.Embedding(shape.block_size, shape.width),
        )
        self.dropout = nn.Dropout(shape.dropout)
        self.blocks = nn.Sequential(*(Block(shape) for _ in range(shape.layers)))
        self.norm = nn.LayerNorm(shape.width, bias=False)
        for name, weight in self.named_parameters():
            if weight.dim() == 2:
                # Layers that write to the residual stream start smaller, the more of them there are.
                nn.init.normal_(weight, std=0.02 / math.sqrt(2 * shape.layers) if "_out" in name else 0.02)

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        stream = self.dropout(self.tokens(tokens) + self.positions.weight[: tokens.shape[1]])
        return self.norm(self.blocks(stream)) @ self.tokens.weight.T
