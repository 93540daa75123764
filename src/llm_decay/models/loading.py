"""Loads a causal language model from a folder, a GGUF file or a hub id: whole, as an adapter, or as a text side."""

from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import hf_hub_download
from transformers.utils import cached_file

from llm_decay.core.adapters import ADAPTER_CONFIG, SET_BASE, base_of, is_adapter
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_file, hash_files, hash_value
from llm_decay.models.gguf_loading import gguf_facts, load_gguf_model, load_gguf_tokenizer
from llm_decay.models.lora import is_for_multimodal, merge_adapter
from llm_decay.models.pretrained import explained, load_checked, load_checked_tokenizer
from llm_decay.models.weight_files import checked_weights, gguf_in, read_json

_LANGUAGE_MODEL = "a language model"


def load_tokenizer(weights: Path | str) -> Any:
    if file := _gguf(weights):
        return load_gguf_tokenizer(file)
    revision = None
    if (adapter := _adapter(weights)) and not _file(weights, "tokenizer_config.json"):
        weights, revision = _base(adapter)
    tokenizer = load_checked_tokenizer(transformers.AutoTokenizer, weights, revision=revision)
    # A multimodal model may keep its template in the processor's file alone.
    if not tokenizer.chat_template and (file := _file(weights, "chat_template.json", revision)):
        tokenizer.chat_template = read_json(file).get("chat_template")
    if file := _file(weights, "config.json", revision):
        _check_fits(tokenizer, file)
    return tokenizer


def default_dtype(device: str) -> str:
    return "float32" if device == "cpu" else "bfloat16"


def load_model(weights: Path | str, device: str, dtype: str = "auto") -> Any:
    if dtype == "auto":
        dtype = default_dtype(device)
    options = {"dtype": getattr(torch, dtype)} | ({} if device == "cpu" else {"device_map": "auto"})
    if file := _gguf(weights):
        return load_gguf_model(file, **options).eval()
    if adapter := _adapter(weights):
        multimodal = is_for_multimodal(adapter)
        model = _load_whole(*_base(adapter), options, multimodal)
        return _text_side(merge_adapter(model if multimodal else _text_side(model), adapter)).eval()
    return _text_side(_load_whole(weights, None, options)).eval()


def context_length(model: Any) -> int:
    """Models that state no limit, such as recurrent ones, get one that memory can bear."""
    return getattr(model.config.get_text_config(), "max_position_embeddings", None) or 8192


def fingerprint(weights: Path | str, revision: str | None = None) -> str:
    """A hash that changes with the weights. An adapter's covers its base."""
    if file := _gguf(weights):
        return hash_file(file)
    adapter = _adapter(weights)
    if Path(weights).is_dir():
        own = hash_value(hash_files(Path(weights)))
    else:
        # The hub's cache names a model's folder after its commit.
        snapshot = adapter or Path(cached_file(weights, "config.json", revision=revision)).parent
        own = hash_value([str(weights), snapshot.name])
    return hash_value([own, fingerprint(*_base(adapter))]) if adapter else own


def weight_facts(weights: Path | str) -> dict[str, Any]:
    """For a receipt: what was done to weights that are not used as they lie."""
    if file := _gguf(weights):
        return gguf_facts(file)
    if adapter := _adapter(weights):
        base, revision = _base(adapter)
        if isinstance(base, Path):
            return {"adapter_base": f"{base.name}@{fingerprint(base)}"}
        return {"adapter_base": f"{base}@{Path(cached_file(base, 'config.json', revision=revision)).parent.name}"}
    return {}


def _file(weights: Path | str, name: str, revision: str | None = None) -> Path | None:
    """One file of a folder or of a hub repository, if it has that."""
    with explained(weights, _LANGUAGE_MODEL):
        found = cached_file(weights, name, revision=revision, _raise_exceptions_for_missing_entries=False)
    return Path(found) if found else None


def _gguf(weights: Path | str) -> Path | None:
    """On the hub, a file is named as OWNER/REPOSITORY/FILE.gguf."""
    if not Path(weights).exists() and str(weights).endswith(".gguf"):
        if isinstance(weights, Path) or weights.count("/") < 2:
            raise UserError(f"{weights} does not exist. Correct the path.")
        owner, repository, name = weights.split("/", 2)
        with explained(weights, _LANGUAGE_MODEL):
            weights = hf_hub_download(f"{owner}/{repository}", name)
    return gguf_in(Path(weights))


def _adapter(weights: Path | str) -> Path | None:
    """The adapter's folder, if these weights are an adapter."""
    if Path(weights).exists():
        return Path(weights) if is_adapter(Path(weights)) else None
    if config := _file(weights, ADAPTER_CONFIG):
        _ = _file(weights, "adapter_model.safetensors") or _file(weights, "adapter_model.bin")
    return config.parent if config else None


def _base(adapter: Path) -> tuple[Path | str, str | None]:
    base, revision = base_of(adapter)
    try:
        is_whole = _file(base, "config.json", revision) and not _file(base, ADAPTER_CONFIG, revision)
    except UserError:
        is_whole = False
    if not is_whole:
        raise UserError(
            f"The adapter {adapter} was trained on {base}. That is no whole model here, and the hub did not give one. "
            f"{SET_BASE} A gated model needs HF_TOKEN."
        )
    return base, revision


def _load_whole(weights: Path | str, revision: str | None, options: dict[str, Any], multimodal: bool = False) -> Any:
    if Path(weights).is_dir():
        checked_weights(Path(weights))
    with explained(weights, _LANGUAGE_MODEL):
        config = transformers.AutoConfig.from_pretrained(weights, revision=revision, trust_remote_code=False)
    kind = transformers.AutoModelForCausalLM
    sees = type(config) in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING and not config.is_encoder_decoder
    if sees and (multimodal or type(config) not in transformers.MODEL_FOR_CAUSAL_LM_MAPPING):
        kind = transformers.AutoModelForImageTextToText
    try:
        return load_checked(kind, weights, revision=revision, **options)
    except UserError as error:
        # A hub model's files are here only after the attempt, and a reader that stumbles does not say on which.
        if error.__cause__ and not Path(weights).is_dir() and (file := _file(weights, "config.json", revision)):
            checked_weights(file.parent)
        raise


def _text_side(model: Any) -> Any:
    """The language model within a multimodal one, as a plain causal model where transformers has a class for it."""
    config, decoder = model.config.get_text_config(), getattr(model.base_model, "language_model", None)
    if decoder is None or type(config) not in transformers.MODEL_FOR_CAUSAL_LM_MAPPING:
        return model
    if decoder.get_output_embeddings() is not None:
        text = decoder
    else:
        config.tie_word_embeddings = model.get_output_embeddings().weight is decoder.get_input_embeddings().weight
        with torch.device("meta"):
            text = transformers.AutoModelForCausalLM.from_config(config)
        setattr(text, text.base_model_prefix, decoder)
        text.set_output_embeddings(model.get_output_embeddings())
    text.generation_config = model.generation_config
    return text


def _check_fits(tokenizer: Any, config: Path) -> None:
    """Added tokens that only images use may lie beyond the embeddings, as in Gemma 3."""
    described = read_json(config)
    rows = (described.get("text_config") or described).get("vocab_size")
    highest = max(tokenizer.vocab_size - 1, tokenizer.eos_token_id or 0, tokenizer.bos_token_id or 0)
    if isinstance(rows, int) and highest >= rows:
        raise UserError(
            f"The tokenizer in {config.parent} has a token number {highest:,}, and {config.name} has room for "
            f"{rows:,} tokens. Save the tokenizer that the model was trained with there."
        )
