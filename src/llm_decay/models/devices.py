"""Where a step computes."""

import os

import torch

from llm_decay.core.errors import UserError


def choose_device() -> str:
    """A GPU if torch can use one, else the CPU."""
    if torch.cuda.is_available():
        return "cuda"
    if torch.version.cuda and os.environ.get("CUDA_VISIBLE_DEVICES", "") not in ("", "-1"):
        raise UserError(
            f"A GPU is visible, but torch cannot use it: its driver must support CUDA {torch.version.cuda}. "
            "Update the driver, or set CUDA_VISIBLE_DEVICES to nothing to run on the CPU."
        )
    return "cpu"


def device_name(device: str) -> str:
    """For receipts."""
    if device == "cpu":
        return device
    return "cuda: " + ", ".join(torch.cuda.get_device_name(index) for index in range(torch.cuda.device_count()))


def has_bfloat16() -> bool:
    """Whether the CPU has instructions for it. Without them, bfloat16 is many times slower than float32."""
    return any(torch.cpu.get_capabilities().get(name) for name in ("amx_bf16", "avx512_bf16"))
