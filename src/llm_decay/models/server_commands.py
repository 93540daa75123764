"""What each server is told, so that it runs these very weights, and samples only as a request says."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gguf
from filelock import FileLock

from llm_decay.core.errors import UserError
from llm_decay.core.files import replace_file
from llm_decay.core.hashing import hash_file, hash_value
from llm_decay.core.layout import CACHE
from llm_decay.models import gguf_conversion
from llm_decay.models.loading import load_tokenizer
from llm_decay.models.settings import ServerModel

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
    file = gguf_file(weights) or _converted(weights, model.dtype, fingerprint)
    fields = gguf.GGUFReader(file).fields
    described = {name: field.contents() for name, field in fields.items() if not name.startswith("tokenizer.ggml.")}
    kind = gguf.LlamaFileType(described["general.file_type"]).name.removeprefix("MOSTLY_").removeprefix("ALL_")
    _check_quantisation(model, file, "none" if kind in _FLOATS else kind)
    if model.dtype not in ("auto", _FLOATS.get(kind)):
        raise UserError(f"{file.name} holds {kind} weights, and llama.cpp runs them as they are. Leave `dtype` out.")
    shape = {name.partition(".")[2]: value for name, value in described.items()}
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
    has_template = "tokenizer.chat_template" in described
    return Command(["--model", str(file)], options, _FLOATS.get(kind, kind), has_template, context, slots)


def _bytes_per_token(shape: dict[str, Any]) -> int:
    """Of a cache of keys and values in float16. Some files give a number of heads for each layer."""

    def most(name: str, default: int) -> int:
        value = shape.get(name, default)
        return max(1, *value) if isinstance(value, list) else max(1, value)

    heads = most("attention.head_count", 1)
    width = most("attention.key_length", shape["embedding_length"] // heads)
    return int(4 * shape["block_count"] * most("attention.head_count_kv", heads) * width)


def _converted(folder: Path, dtype: str, fingerprint: str) -> Path:
    """Made once, and kept for every job."""
    if dtype == "auto":
        dtype = _stored_dtype(_configuration(folder))
    name = hash_value([fingerprint, dtype, hash_file(Path(gguf_conversion.__file__))])[:16]
    (target := CACHE / "gguf" / f"{name}.gguf").parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if not target.exists():
            replace_file(gguf_conversion.convert(folder, target.with_suffix(".part"), dtype), target)
    return target


def _vllm(model: ServerModel, weights: Path) -> Command:
    if gguf_file(weights):
        raise UserError(f"{weights.name} is in GGUF, which is llama.cpp's format. Set `engine: llama.cpp`.")
    described = _configuration(weights)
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


def _configuration(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / "config.json").read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise UserError(
            f"{folder} has no config.json that can be read. Give a whole model: merge an adapter into its base first."
        ) from error


def _stored_dtype(described: dict[str, Any]) -> str:
    parts = (described, described.get("text_config") or {})
    stated = (part.get(key) for part in parts for key in ("dtype", "torch_dtype"))
    return next(
        (dtype for dtype in stated if dtype in _FLOATS.values()),
        "bfloat16" if "quantization_config" in described else "float32",
    )


def _check_quantisation(model: ServerModel, weights: Path, found: str) -> None:
    if found.casefold() != model.quantisation.casefold():
        state = "not quantised" if found == "none" else f"quantised as {found}"
        raise UserError(
            f"{weights.name} is {state}, and the model's entry has `quantisation: {model.quantisation}`. "
            f"Set `quantisation: {found}`, or give other weights."
        )


def gguf_file(weights: Path) -> Path | None:
    return weights if weights.is_file() else next(iter(sorted(weights.glob("*.gguf"))), None)
