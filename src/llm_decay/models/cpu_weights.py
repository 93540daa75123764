"""Faster matrix products on a CPU, for a model that only does inference. All the kernels are torch's."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch
from torch import nn

from llm_decay.models.devices import has_bfloat16

# oneDNN lays a weight out for about this many rows of input. Any number works.
_ROWS = 32
# These only call their linear layers. Some others compute with a layer's `weight`, which packing makes opaque.
_PACKABLE = ("gemma2", "gemma3_text", "llama", "ministral", "ministral3", "mistral", "phi3", "qwen2", "qwen3")
# Of a layer's largest weight. float16 holds every bfloat16 above 8e-6, and moves smaller ones by under 3e-8.
_NEGLIGIBLE = 2e-6


def arrange_weights(model: Any) -> str:
    """Chooses by the CPU and the weights, and returns the choice for the receipt. A packed model is in float32."""
    if model.config.model_type in _PACKABLE:
        has_onednn = torch.backends.mkldnn.is_available()
        if model.dtype == torch.bfloat16 and has_onednn and has_bfloat16():
            pack_for_onednn(model, torch.bfloat16)
            return "oneDNN, bfloat16"
        if "fbgemm" in torch.backends.quantized.supported_engines and _fit_float16(model):
            _pack(model, _HalfLinear)
            return "FBGEMM, float32 on weights kept in float16"
        # MKL, which torch multiplies with, keeps its best kernels for Intel's processors. oneDNN has no favourites.
        if has_onednn and "AMD" in torch.cpu.get_capabilities().get("cpu_name", ""):
            pack_for_onednn(model)
            return "oneDNN, float32"
    transpose_storage(model)
    return f"torch, {str(model.dtype).removeprefix('torch.')}"


def transpose_storage(model: Any) -> None:
    """The same weights, stored by input. With 8 to 32 rows of input, BLAS is about twice as fast on them."""
    for layer in model.modules():
        if isinstance(layer, nn.Linear):
            layer.weight.data = layer.weight.data.t().contiguous().t()


def pack_for_onednn(model: Any, dtype: torch.dtype = torch.float32) -> None:
    _pack(model, lambda layer: _PackedLinear(layer, dtype))


@torch.no_grad()
def _fit_float16(model: Any) -> bool:
    """Published weights mostly do, as they come in 16 bits. Those that we have trained do not."""

    def fits(weight: torch.Tensor) -> bool:
        allowed = _NEGLIGIBLE * weight.max().abs()
        # In parts that stay in the CPU's cache.
        return all((part - part.half()).abs_().max() <= allowed for part in weight.flatten().split(2**18))

    return all(fits(layer.weight) for layer in model.modules() if type(layer) is nn.Linear)


def _pack(model: Any, packed: Callable[[nn.Linear], nn.Module]) -> None:
    """A layer for each thread at a time, so that the weights are never held twice."""

    def replace(name: str) -> None:
        model.set_submodule(name, packed(model.get_submodule(name)))

    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        list(pool.map(replace, [name for name, layer in model.named_modules() if type(layer) is nn.Linear]))
    model.float()


class _PackedLinear(nn.Module):
    def __init__(self, layer: nn.Linear, dtype: torch.dtype) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach().to(dtype), _ROWS)
        self.bias = None if layer.bias is None else layer.bias.detach().to(dtype)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        inputs = inputs.to(self.weight.dtype)
        return torch.ops.mkldnn._linear_pointwise(inputs, self.weight, self.bias, "none", [], "").float()


class _HalfLinear(nn.Module):
    """Writing a token reads every weight once, so half the bytes take half the time. Nothing else is in 16 bits."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        bias = None if layer.bias is None else layer.bias.detach().float()
        self.packed = torch.ops.quantized.linear_prepack_fp16(layer.weight.detach().float(), bias)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return torch.ops.quantized.linear_dynamic_fp16.default(inputs, self.packed)
