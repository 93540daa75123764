"""Loads a causal language model from a folder or a hub id. No code that comes with a model is run."""

from pathlib import Path
from typing import Any

import torch
import transformers

from llm_decay.core.errors import UserError

transformers.logging.disable_progress_bar()


def load_tokenizer(weights: Path | str) -> Any:
    return _load(transformers.AutoTokenizer, weights)


def default_dtype(device: str) -> str:
    return "float32" if device == "cpu" else "bfloat16"


def load_model(weights: Path | str, device: str, dtype: str = "auto") -> Any:
    if dtype == "auto":
        dtype = default_dtype(device)
    placement = {} if device == "cpu" else {"device_map": "auto"}
    return _load(transformers.AutoModelForCausalLM, weights, dtype=getattr(torch, dtype), **placement).eval()


def context_length(model: Any) -> int:
    """Models that state no limit, such as recurrent ones, get one that memory can bear."""
    return getattr(model.config.get_text_config(), "max_position_embeddings", None) or 8192


def _load(kind: Any, weights: Path | str, **options: Any) -> Any:
    try:
        return kind.from_pretrained(weights, trust_remote_code=False, **options)
    except (OSError, ValueError) as error:
        raise UserError(
            f"Cannot load a language model from {weights}: {str(error).splitlines()[0]}\n"
            "Give a hub id, or a folder with config.json, the weights and the tokenizer's files."
        ) from error
