"""Tells which files hold a model, and refuses those that are missing or cut short. It needs no torch."""

import json
import re
import zipfile
from pathlib import Path
from typing import Any

from huggingface_hub import parse_local_safetensors_file_metadata
from huggingface_hub.errors import SafetensorsParsingError

from llm_decay.core.adapters import ADAPTER_CONFIG, is_adapter
from llm_decay.core.errors import UserError

AGAIN = "Download, copy or save it again."
# Each in transformers' order of preference.
_WHOLE = ("model.safetensors", "model.safetensors.index.json", "pytorch_model.bin", "pytorch_model.bin.index.json")
_ADAPTER = ("adapter_model.safetensors", "adapter_model.bin")
_TOKENIZER = ("config.json", "tokenizer_config.json", "tokenizer.json", "special_tokens_map.json", "vocab.json")
# A tokenizer is built from one of these.
_VOCABULARIES = ("tokenizer.json", "*.model", "vocab*", "tekken.json", "*.tiktoken", "*.[gG][gG][uU][fF]")
_POINTER = b"version https://git-lfs"
_SHARD = re.compile(r"-\d{5}-of-\d{5}\.")


def gguf_in(path: Path) -> Path | None:
    """The GGUF file that is meant: the path itself, or the one in a folder that has no other weights."""
    if path.is_file():
        if path.suffix.lower() != ".gguf":
            raise UserError(f"{path} is not a GGUF file. For a model in any other format, give its folder.")
        found = [path]
    elif _first(path, _WHOLE + _ADAPTER):
        return None
    else:
        # An mmproj file is the image encoder of the model beside it.
        found = sorted(file for file in path.glob("*.[gG][gG][uU][fF]") if "mmproj" not in file.name)
    if part := next((file for file in found if _SHARD.search(file.name)), None):
        raise UserError(f"{part} is one part of a model. Join the parts with `llama-gguf-split --merge`.")
    if len(found) > 1:
        raise UserError(f"{path} holds {', '.join(file.name for file in found)}. Give the path of one of them.")
    for file in found:
        _check_present(file)
    return found[0] if found else None


def checked_weights(folder: Path) -> list[Path]:
    """The files with the tensors of a model or an adapter, once all are known to be whole."""
    if is_adapter(folder) and (whole := _first(folder, _WHOLE)):
        raise UserError(
            f"{folder} holds both {whole.name} and {ADAPTER_CONFIG}, so the adapter may be merged already. "
            "Move the adapter's files to a folder of their own."
        )
    config, names = (ADAPTER_CONFIG, _ADAPTER) if is_adapter(folder) else ("config.json", _WHOLE)
    first = _first(folder, names)
    if not first or not (folder / config).exists():
        has_shards = any(_SHARD.search(file.name) for file in folder.glob("*.safetensors"))
        raise UserError(
            f"{folder} is not a model's folder: it lacks {config if first else names[has_shards]}. "
            "Give a GGUF file, or a folder with all that save_pretrained writes."
        )
    for name in (config, "generation_config.json"):
        read_json(folder / name)
    files = [first]
    if first.suffix == ".json":
        shards = read_json(first).get("weight_map")
        if not shards or not isinstance(shards, dict):
            raise UserError(f"{first} lists no weights. {AGAIN}")
        files = [folder / name for name in sorted(set(map(str, shards.values())))]
    for file in files:
        check_tensors(file)
    return files


def check_tokenizer_files(folder: Path) -> None:
    for name in _TOKENIZER:
        read_json(folder / name)
    if folder.is_dir() and not any(any(folder.glob(pattern)) for pattern in _VOCABULARIES):
        raise no_vocabulary(folder)
    vocabularies = () if (folder / "tokenizer.json").exists() else ("tokenizer.model", "vocab.txt", "merges.txt")
    for name in ("chat_template.jinja", *vocabularies):
        if _first(folder, (name,)):
            _check_present(folder / name)


def check_tensors(file: Path) -> None:
    _check_present(file)
    if file.suffix == ".safetensors":
        is_whole = _stated_size(file) == file.stat().st_size
    else:
        # Old versions of torch wrote no zip archive. Such a file shows its faults when it is loaded.
        is_whole = not _start(file).startswith(b"PK") or zipfile.is_zipfile(file)
    if not is_whole:
        raise cut_short(file)


def no_vocabulary(weights: Path | str) -> UserError:
    return UserError(
        f"Cannot load a language model from {weights}: it lacks tokenizer.json. "
        "Save the model's tokenizer there, with save_pretrained."
    )


def cut_short(file: Path) -> UserError:
    return UserError(f"{file} is cut short or damaged, at {file.stat().st_size:,} bytes. {AGAIN}")


def read_json(file: Path) -> dict[str, Any]:
    """A file that is not there says nothing."""
    if not _first(file.parent, (file.name,)):
        return {}
    _check_present(file)
    try:
        content = json.loads(file.read_text(encoding="utf-8"))
    except (ValueError, RecursionError) as error:
        raise UserError(f"{file} is not valid JSON in UTF-8 ({error}). {AGAIN}") from error
    if not isinstance(content, dict):
        raise UserError(f"{file} holds no JSON object. {AGAIN}")
    return content


def _first(folder: Path, names: tuple[str, ...]) -> Path | None:
    return next((folder / name for name in names if (folder / name).exists() or (folder / name).is_symlink()), None)


def _start(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(len(_POINTER))


def _check_present(file: Path) -> None:
    if not file.is_file():
        raise UserError(f"{file} is {'a link to nothing' if file.is_symlink() else 'missing'}. {AGAIN}")
    if _start(file) == _POINTER:
        raise UserError(f"{file} is only a Git LFS pointer. Run `git lfs pull` in its folder.")
    if not file.stat().st_size:
        raise cut_short(file)


def _stated_size(file: Path) -> int | None:
    try:
        tensors = parse_local_safetensors_file_metadata(file).tensors.values()
    except (SafetensorsParsingError, ValueError):
        return None
    header = 8 + int.from_bytes(_start(file)[:8], "little")
    return header + max((tensor.data_offsets[1] for tensor in tensors), default=0)
