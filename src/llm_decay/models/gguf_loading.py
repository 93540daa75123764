"""Reads a GGUF file into transformers, which dequantises it."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import gguf
import torch
import transformers
from transformers.modeling_rope_utils import ROPE_INIT_FUNCTIONS

from llm_decay.core.errors import UserError
from llm_decay.models.pretrained import explained, load_checked, load_checked_tokenizer
from llm_decay.models.weight_files import cut_short

_FLOATS = ("F64", "F32", "F16", "BF16")
# What all of Llama 3.1 to 3.3 have. They differ in the factor.
_LLAMA_3 = {
    "rope_type": "llama3",
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 8192,
}


class Header(NamedTuple):
    # The metadata that is no list, without the architecture's name before a key.
    values: dict[str, Any]
    # The types of the matrices, from the one that holds most weights.
    types: list[str]
    # What each rotary frequency is divided by, by the name of the tensor.
    rope_factors: dict[str, list[float]]


def gguf_facts(file: Path) -> dict[str, Any]:
    types = read_header(file).types
    return {"gguf_types": types, "dequantised": any(name not in _FLOATS for name in types)}


def load_gguf_tokenizer(file: Path) -> Any:
    read_header(file)
    with _alone(file) as folder:
        return load_checked_tokenizer(transformers.AutoTokenizer, folder, gguf_file=file.name)


def load_gguf_model(file: Path, **options: Any) -> Any:
    header = read_header(file)
    with _alone(file) as folder:
        with explained(file):
            config = transformers.AutoConfig.from_pretrained(folder, gguf_file=file.name)
        _restore_rope_scaling(config, header, file)
        options |= {"config": config, "quantization_config": transformers.GgufConfig(dequantize=True)}
        model = load_checked(transformers.AutoModelForCausalLM, folder, gguf_file=file.name, **options)
    ends = (header.values.get(f"tokenizer.ggml.{end}_token_id") for end in ("eos", "eot", "eom"))
    model.generation_config.eos_token_id = [token for token in ends if token is not None]
    return model


@contextmanager
def _alone(file: Path) -> Iterator[Path]:
    """A folder with only this file. transformers would also read another model's files that lie beside it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, file.name).symlink_to(file.resolve())
        try:
            yield Path(folder)
        except UserError as error:
            raise UserError(str(error).replace(folder, str(file))) from error


def read_header(file: Path) -> Header:
    """Refuses a file that is not whole."""
    return _parsed(file.resolve(), file.stat().st_ctime_ns, file.stat().st_size)


@lru_cache(maxsize=4)
def _parsed(file: Path, changed: int, size: int) -> Header:
    """Reading a large vocabulary takes seconds."""
    try:
        reader = gguf.GGUFReader(file)
    except (ValueError, IndexError, KeyError, OverflowError) as error:
        raise cut_short(file) from error
    if not reader.tensors or any(tensor.data_offset + tensor.n_bytes > size for tensor in reader.tensors):
        raise cut_short(file)
    values = {key: field.contents() for key, field in reader.fields.items() if len(field.types) == 1}
    if values.get("general.type") == "adapter":
        raise UserError(f"{file} is an adapter. Merge it onto its base with `llama-export-lora`.")
    weights: Counter[str] = Counter()
    for tensor in reader.tensors:
        if len(tensor.shape) > 1:
            weights[tensor.tensor_type.name] += tensor.n_elements
    return Header(
        {key.removeprefix(f"{values.get('general.architecture')}."): value for key, value in values.items()},
        [name for name, _ in weights.most_common()],
        {tensor.name: tensor.data.tolist() for tensor in reader.tensors if tensor.name.startswith("rope_")},
    )


def _restore_rope_scaling(config: Any, header: Header, file: Path) -> None:
    """For most architectures transformers drops the scaling of rotary positions, and so loads another model."""
    scaling = header.values.get("rope.scaling.type", "none")
    rope = getattr(config, "rope_parameters", None) or {}
    rope = rope.get("full_attention", rope)
    if (scaling == "none" and not header.rope_factors) or rope.get("rope_type", "default") != "default":
        return
    if scaling == "linear":
        rope |= {"rope_type": "linear", "factor": header.values.get("rope.scaling.factor", 1.0)}
        return
    if config.model_type == "llama" and (factors := header.rope_factors.get("rope_freqs.weight")):
        rope |= _LLAMA_3 | {"factor": max(factors)}
        unscaled = rope["rope_theta"] ** -(torch.arange(len(factors)) / len(factors))
        if torch.allclose(unscaled / ROPE_INIT_FUNCTIONS["llama3"](config)[0], torch.tensor(factors), rtol=1e-3):
            return
    raise UserError(
        f"{file} scales its rotary positions in a way that transformers does not read from GGUF. "
        "Use the model's safetensors, or run the file with `llama-server`."
    )
