"""Writes a Llama-architecture model as a GGUF file for llama.cpp. It never quantises."""

import json
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import torch

from llm_decay.core.errors import UserError
from llm_decay.models.loading import load_model, load_tokenizer

_FILE_TYPES = {
    "float32": gguf.LlamaFileType.ALL_F32,
    "float16": gguf.LlamaFileType.MOSTLY_F16,
    "bfloat16": gguf.LlamaFileType.MOSTLY_BF16,
}
# llama.cpp has each way to split a text built in, under a name.
_SPLITTERS = {("ByteLevel",): "gpt-2", ("Digits", "ByteLevel"): "smollm"}
_REMEDY = "Convert it with llama.cpp's convert_hf_to_gguf.py, and give that file as the model's source."


def convert(folder: Path, target: Path, dtype: str = "float16") -> Path:
    """`dtype` is that of the matrices. Returns `target`."""
    tokenizer = load_tokenizer(folder)
    model = load_model(folder, "cpu", "bfloat16" if dtype == "bfloat16" else "float32")
    config = model.config
    if config.model_type != "llama" or config.rope_parameters["rope_type"] != "default" or config.hidden_act != "silu":
        raise UserError(f"{folder} is not a plain Llama-architecture model, the one kind that we convert. {_REMEDY}")
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_file_type(_FILE_TYPES[dtype])
    _add_shape(writer, config)
    _add_tokenizer(writer, tokenizer, config.vocab_size, folder)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    # A tied output layer is not among these, and llama.cpp then uses the embeddings too.
    for name, parameter in model.named_parameters():
        weight = parameter.detach()
        if ".q_proj." in name or ".k_proj." in name:
            # Rotary positions pair neighbours in llama.cpp, and the two halves of a head in transformers.
            weight = weight.unflatten(0, (-1, 2, config.head_dim // 2)).transpose(1, 2).reshape(weight.shape)
        _add_tensor(writer, str(names.get_name(name, try_suffixes=(".weight", ".bias"))), weight, dtype)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return target


def _add_tensor(writer: gguf.GGUFWriter, name: str, weight: torch.Tensor, dtype: str) -> None:
    stored = weight.to(getattr(torch, dtype) if weight.ndim == 2 else torch.float32).contiguous()
    if stored.dtype == torch.bfloat16:
        # NumPy lacks this type.
        writer.add_tensor(name, stored.view(torch.uint8).numpy(), raw_dtype=gguf.GGMLQuantizationType.BF16)
    else:
        writer.add_tensor(name, np.asarray(stored))


def _add_shape(writer: gguf.GGUFWriter, config: Any) -> None:
    writer.add_vocab_size(config.vocab_size)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_key_length(config.head_dim)
    writer.add_value_length(config.head_dim)
    writer.add_rope_dimension_count(config.head_dim)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)


def _add_tokenizer(writer: gguf.GGUFWriter, tokenizer: Any, size: int, folder: Path) -> None:
    # transformers rebuilds some tokenizers with a splitter of their class, and this is the one that it uses.
    described = json.loads(tokenizer.backend_tokenizer.to_str())
    splitter = described["pre_tokenizer"] or {}
    steps = tuple(step.get("type") for step in splitter.get("pretokenizers", [splitter]))
    if described["model"]["type"] != "BPE" or described["normalizer"] or steps not in _SPLITTERS:
        raise UserError(f"The tokenizer of {folder} is not of a kind that we convert. {_REMEDY}")
    tokens = {index: token for token, index in tokenizer.get_vocab().items()}
    kinds = dict.fromkeys(tokens, gguf.TokenType.NORMAL) | {
        index: gguf.TokenType.CONTROL if token.special else gguf.TokenType.USER_DEFINED
        for index, token in tokenizer.added_tokens_decoder.items()
    }
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_SPLITTERS[steps])
    writer.add_token_list([tokens.get(index, f"[PAD{index}]") for index in range(size)])
    writer.add_token_types([kinds.get(index, gguf.TokenType.UNUSED) for index in range(size)])
    writer.add_token_merges([" ".join(pair) for pair in described["model"]["merges"]])
    writer.add_eos_token_id(tokenizer.eos_token_id)
    if tokenizer.bos_token_id is not None:
        writer.add_bos_token_id(tokenizer.bos_token_id)
    writer.add_add_bos_token(tokenizer("a")["input_ids"][0] == tokenizer.bos_token_id)
    if tokenizer.chat_template:
        writer.add_chat_template(tokenizer.get_chat_template())
