"""Faster matrix products on a CPU, for a model that only does inference."""

from typing import Any

import torch
from torch import nn

# oneDNN lays a weight out for about this many rows of input. Any number works.
_ROWS = 32
# These only call their linear layers. Some others compute with a layer's `weight`, which packing makes opaque.
_PACKABLE = ("llama", "mistral", "qwen2", "qwen3")


def arrange_weights(model: Any) -> None:
    """MKL, which torch multiplies with, keeps its best kernels for Intel's processors. oneDNN has no favourites."""
    gains = "AMD" in torch.cpu.get_capabilities().get("cpu_name", "") and torch.backends.mkldnn.is_available()
    if gains and model.dtype == torch.float32 and model.config.model_type in _PACKABLE:
        pack_for_onednn(model)
    else:
        transpose_storage(model)


def transpose_storage(model: Any) -> None:
    """The same weights, stored by input. With 8 to 32 rows of input, BLAS is about twice as fast on them."""
    for layer in model.modules():
        if isinstance(layer, nn.Linear):
            layer.weight.data = layer.weight.data.t().contiguous().t()


def pack_for_onednn(model: Any) -> None:
    """A layer at a time, so that the weights are never held twice."""
    for parent in [module for module in model.modules() if not isinstance(module, nn.Linear)]:
        for name, layer in list(parent.named_children()):
            if type(layer) is nn.Linear:
                setattr(parent, name, _PackedLinear(layer))


class _PackedLinear(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), _ROWS)
        self.bias = layer.bias

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return torch.ops.mkldnn._linear_pointwise(inputs, self.weight, self.bias, "none", [], "")
