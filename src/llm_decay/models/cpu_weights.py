"""Faster matrix products on a CPU, for a model that only does inference."""

from typing import Any

import torch
from torch import nn


def transpose_storage(model: Any) -> None:
    """The same weights, stored by input. With 8 to 32 rows of input, BLAS is about twice as fast on them."""
    for layer in model.modules():
        if isinstance(layer, nn.Linear):
            layer.weight.data = layer.weight.data.t().contiguous().t()


class Int8Linear(nn.Module):
    """One scale per output and one per token, so that a reply still does not depend on its batch."""

    def __init__(self, exact: nn.Linear) -> None:
        super().__init__()
        weights, scales = _to_int8(exact.weight.data)
        self.weights, self.scales, self.bias = weights.t().contiguous(), scales.t(), exact.bias

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rounded, scales = _to_int8(inputs.flatten(0, -2))
        out = torch._int_mm(rounded, self.weights).to(inputs.dtype).mul_(scales).mul_(self.scales)
        return (out if self.bias is None else out + self.bias).unflatten(0, inputs.shape[:-1])


def _to_int8(matrix: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    scales = matrix.abs().amax(dim=-1, keepdim=True).clamp_(min=1e-12) / 127
    return (matrix / scales).round_().to(torch.int8), scales


def quantize_int8(model: Any) -> None:
    """Round every linear layer but the output layer. This changes the model's numbers."""
    for parent in list(model.modules()):
        for name, layer in parent.named_children():
            if isinstance(layer, nn.Linear) and layer is not model.get_output_embeddings():
                setattr(parent, name, Int8Linear(layer))
