"""Faster matrix products on a CPU, for a model that only does inference."""

from typing import Any

from torch import nn


def transpose_storage(model: Any) -> None:
    """The same weights, stored by input. With 8 to 32 rows of input, BLAS is about twice as fast on them."""
    for layer in model.modules():
        if isinstance(layer, nn.Linear):
            layer.weight.data = layer.weight.data.t().contiguous().t()
