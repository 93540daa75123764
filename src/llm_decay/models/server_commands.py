"""What each server is told, so that it runs these very weights, and samples only as a request says."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gguf
from filelock import FileLock

from llm_decay.core.adapters import is_adapter
from llm_decay.core.errors import UserError
from llm_decay.core.files import replace_file
from llm_decay.core.hashing import hash_file, hash_value
from llm_decay.core.layout import CACHE
from llm_decay.models import gguf_conversion
from llm_decay.models.gguf_loading import read_header
from llm_decay.models.loading import load_tokenizer
from llm_decay.models.settings import ServerModel
from llm_decay.models.weight_files import checked_weights, gguf_in, read_json

# What a request asks for. The weights' own path would put a folder of this machine in the receipt.
SERVED_NAME = "model"
_FLOATS = {"F32": "float32", "F16": "float16", "BF16": "bfloat16"}


@dataclass(frozen=True)
class Command:
    """`before` names the weights. The rest says nothing of this machine, and goes in the receipt."""

    before: list[str]
    options: list[str]
    dtype: str
    has_template: bool
    context_tokens: int | None
    slots: int


def command_for(model: ServerModel, weights: Path, fingerprint: str) -> Command:
    return _llama_server(model, weights, fingerprint) if model.engine == "llama.cpp" else _vllm(model, weights)


def _llama_server(model: ServerModel, weights: Path, fingerprint: str) -> Command:
    file = gguf_in(weights) or _converted(weights, model.dtype, fingerprint)
    shape, types, _ = read_header(file)
    _check_quantisation(model, file, _quantisation(shape, types))
    dtype = _FLOATS.get(types[0], types[0])
    if model.dtype not in ("auto", dtype):
        raise UserError(f"{file.name} holds {types[0]}, which llama.cpp runs as it is. Leave `dtype` out.")
    context = model.context_tokens or shape["context_length"]
    if context > shape["context_length"]:
        raise UserError(f"{weights.name} has a context of {shape['context_length']:,} tokens. Lower `context_tokens`.")
    slots = max(1, min(model.slots, model.cache_mb * 2**20 // (context * _bytes_per_token(shape))))
    threads = os.environ.get("OMP_NUM_THREADS") or str(len(os.sched_getaffinity(0)))
    options = [
        *("--alias", SERVED_NAME, "--threads", threads, "--parallel", str(slots), "--ctx-size", str(slots * context)),
        # Its own samplers add a top-k and a min-p, and apply the temperature last.
        *("--samplers", "temperature;top_k;top_p", "--top-k", "0"),
        # Each slot keeps its whole context, so that no reply is cut short by another.
        *("--no-kv-unified", "--no-context-shift", "--fit", "off", "--cache-ram", "0"),
        *("--jinja", "--offline", "--no-webui"),
    ]
    return Command(["--model", str(file)], options, dtype, "tokenizer.chat_template" in shape, context, slots)


def _quantisation(values: dict[str, Any], types: list[str]) -> str:
    """By the tensors. Only the name of a mix of types, such as Q4_K_M, is taken from the file's word."""
    if not (quantised := [name for name in types if name not in _FLOATS]):
        return "none"
    mixes = {kind.value: kind.name.removeprefix("MOSTLY_") for kind in gguf.LlamaFileType}
    mix = mixes.get(values.get("general.file_type", 0), "")
    return mix if mix.startswith(tuple(quantised)) else quantised[0]


def _bytes_per_token(shape: dict[str, Any]) -> int:
    """Of a cache of keys and values in float16."""
    heads = shape.get("attention.head_count") or 1
    width = shape.get("attention.key_length") or shape["embedding_length"] // heads
    return int(4 * shape["block_count"] * (shape.get("attention.head_count_kv") or heads) * width)


def _converted(folder: Path, dtype: str, fingerprint: str) -> Path:
    """Made once, and kept for every job."""
    if dtype == "auto":
        dtype = _stored_dtype(read_json(folder / "config.json"))
    name = hash_value([fingerprint, dtype, hash_file(Path(gguf_conversion.__file__))])[:16]
    (target := CACHE / "gguf" / f"{name}.gguf").parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if not target.exists():
            replace_file(gguf_conversion.convert(folder, target.with_suffix(".part"), dtype), target)
    return target


def _vllm(model: ServerModel, weights: Path) -> Command:
    if gguf_in(weights):
        raise UserError(f"{weights.name} is in GGUF, which is llama.cpp's format. Set `engine: llama.cpp`.")
    if is_adapter(weights):
        raise UserError(f"{weights.name} is an adapter. Merge it onto its base for vLLM, or use `backend: local`.")
    checked_weights(weights)
    described = read_json(weights / "config.json")
    if stored := (described.get("quantization_config") or {}).get("quant_method"):
        _check_quantisation(model, weights, stored)
    # vLLM's own `auto` would lower float32 to 16 bits.
    dtype = _stored_dtype(described) if model.dtype == "auto" else model.dtype
    options = [
        *("--served-model-name", SERVED_NAME, "--dtype", dtype, "--tensor-parallel-size", str(model.gpus)),
        # Else it takes a top-k, a penalty and a cap on length from the model's own file.
        *("--generation-config", "vllm", "--max-num-seqs", str(model.slots)),
        *(["--max-model-len", str(model.context_tokens)] if model.context_tokens else []),
        *(["--quantization", model.quantisation] if model.quantisation != "none" and not stored else []),
    ]
    has_template = bool(load_tokenizer(weights).chat_template)
    return Command(["serve", str(weights)], options, dtype, has_template, model.context_tokens, model.slots)


def _stored_dtype(described: dict[str, Any]) -> str:
    parts = (described, described.get("text_config") or {})
    stated = [str(part.get(key)) for part in parts for key in ("dtype", "torch_dtype")]
    # gpt-oss states none, and its quantised layers work only beside bfloat16.
    stated.append("bfloat16" if "quantization_config" in described else "float32")
    return next(dtype for dtype in stated if dtype in _FLOATS.values())


def _check_quantisation(model: ServerModel, weights: Path, found: str) -> None:
    if found.casefold() != model.quantisation.casefold():
        state = "not quantised" if found == "none" else f"quantised as {found}"
        raise UserError(
            f"{weights.name} is {state}, and the model's entry has `quantisation: {model.quantisation}`. "
            f"Set `quantisation: {found}`, or give other weights."
        )
