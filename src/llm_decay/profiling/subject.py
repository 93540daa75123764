"""Turns what the user names, a hub id, a path or an address, into entries of the config."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
from huggingface_hub import DryRunFileInfo, hf_hub_download, snapshot_download
from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils import disable_progress_bars

from llm_decay.core.adapters import ADAPTER_CONFIG, SET_BASE, base_of, is_adapter
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_value
from llm_decay.core.runs import MODEL
from llm_decay.core.sizes import billions_in_gguf, load_sizes
from llm_decay.models.endpoint.addresses import is_this_machine
from llm_decay.models.weight_files import checked_weights, gguf_in, read_json
from llm_decay.sources.settings import HubSource
from llm_decay.workflow.config import Config
from llm_decay.workflow.environments import home

_MODEL_FILES = list(HubSource.model_fields["files"].default)
_ADAPTER_WEIGHTS = "adapter_model.safetensors"


@dataclass(frozen=True)
class Subject:
    name: str
    # Its entry under `models`, and the one under `sources` if it needs a new one.
    entry: dict[str, Any]
    source: dict[str, Any] | None = None
    # Of parameters. None for an endpoint.
    billions: float | None = None

    @property
    def label(self) -> str:
        return label_of(self.name)

    @property
    def path(self) -> Path | None:
        """Of weights on this machine."""
        return Path(self.source["path"]) if self.source and "path" in self.source else None

    @property
    def location(self) -> str | None:
        return hash_value(str(self.path))[:12] if self.path else None


def label_of(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9._]+", "-", name).strip("-._")[-60:].lstrip("-._") or "model"


def find_subject(given: str, endpoint: dict[str, Any], config: Config) -> Subject:
    """`endpoint` holds the keys of a remote model that the user has set."""
    if re.match(r"https?://", given, re.IGNORECASE):
        if "name" not in endpoint:
            raise UserError(f"Give the model's name at this endpoint with --name.{_names_at(given)}")
        return Subject(Path(endpoint["name"]).name, {"backend": "remote", "base_url": given.rstrip("/"), **endpoint})
    subject = _on_disk(Path(given).expanduser()) or _configured(given, config) or _on_hub(given)
    if subject.entry["backend"] == "remote":
        return Subject(subject.name, subject.entry | endpoint)
    if endpoint:
        raise UserError(f"{given} runs on this machine, so the options for an endpoint do not apply. Leave them out.")
    return subject


def _names_at(address: str) -> str:
    try:
        url = httpx.URL(f"{address.rstrip('/')}/models")
        listed = httpx.get(url, timeout=5, trust_env=not is_this_machine(url.host)).json()["data"]
        return f" It lists: {', '.join(str(model['id']) for model in listed[:10])}" if listed else ""
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, KeyError, TypeError):
        return ""


def _on_disk(path: Path) -> Subject | None:
    if not path.exists():
        return None
    billions = _billions_in(path)
    # A GGUF file in the hub's cache is a link to a file that has no suffix.
    path = path.parent.resolve() / path.name if path.is_file() else path.resolve()
    name = path.stem if path.is_file() else path.name
    return Subject(name, {"backend": "local", "source": MODEL}, {"path": str(path)}, billions)


def _billions_in(path: Path) -> float:
    if file := gguf_in(path):
        return billions_in_gguf(file.name, file.stat().st_size)
    weights = checked_weights(path)
    if is_adapter(path):
        return _billions_of_base(path)
    described = read_json(path / "config.json")
    width = 4 if "float32" in (described.get("dtype"), described.get("torch_dtype")) else 2
    return sum(file.stat().st_size for file in weights) / width / 1e9


def _billions_of_base(adapter: Path) -> float:
    base, revision = base_of(adapter, home())
    if isinstance(base, Path):
        return _billions_in(base)
    try:
        return _billions_listed(base, _listed(base, _MODEL_FILES, revision))
    except UserError as error:
        raise UserError(f"The adapter's base is not to be had. {error} {SET_BASE}") from error


def _configured(given: str, config: Config) -> Subject | None:
    """A model of config/models.yaml, by its name or its hub id. Its files are pinned, and may be here already."""
    for name, model in config.models.items():
        source = config.sources.get(model.source or "")
        if given.casefold() in (name, source.hub.casefold() if isinstance(source, HubSource) else None):
            size = load_sizes().sources.get(model.source or "")
            return Subject(given, model.model_dump(mode="json"), billions=size.billions if size else None)
    return None


def _on_hub(given: str) -> Subject:
    """A whole model, an adapter, or a GGUF file: the only one of a repository, or OWNER/REPOSITORY/FILE.gguf."""
    named = re.fullmatch(r"([^/]+/[^/]+)/([^/]+\.gguf)", given)
    repository = named[1] if named else given
    files = _listed(repository, [named[2]] if named else [*_MODEL_FILES, _ADAPTER_WEIGHTS, "*.gguf"])
    sizes = {file.filename: file.file_size or 0 for file in files}
    ggufs = [name for name in sizes if name.endswith(".gguf") and "mmproj" not in name and "/" not in name]
    source: dict[str, Any] = {"hub": repository, "revision": files[0].commit_hash if files else None}
    if ADAPTER_CONFIG in sizes and _ADAPTER_WEIGHTS in sizes:
        config = hf_hub_download(repository, ADAPTER_CONFIG, revision=source["revision"])
        billions = _billions_of_base(Path(config).parent)
        source["files"] = dict.fromkeys([*_MODEL_FILES, _ADAPTER_WEIGHTS])
    elif ggufs and not any(name.endswith(".safetensors") for name in sizes):
        if len(ggufs) > 1:
            raise UserError(f"{given} holds {', '.join(ggufs)}. Name one, as {given}/{ggufs[0]}.")
        billions = billions_in_gguf(ggufs[0], sizes[ggufs[0]])
        source["files"] = dict.fromkeys(ggufs)
    elif named:
        raise UserError(f"{repository} has no file {named[2]}. Check the spelling.")
    else:
        billions = _billions_listed(given, files)
    return Subject(given, {"backend": "local", "source": MODEL}, source, billions)


def _listed(repository: str, patterns: list[str], revision: str | None = None) -> list[DryRunFileInfo]:
    try:
        disable_progress_bars()
        return snapshot_download(repository, revision=revision, allow_patterns=patterns, dry_run=True)
    except (HFValidationError, OSError, httpx.HTTPError) as error:
        raise UserError(
            f"'{repository}' is no folder here, and the hub did not give a model of that name. "
            "Check the spelling and the network; a gated model needs HF_TOKEN."
        ) from error


def _billions_listed(repository: str, files: list[DryRunFileInfo]) -> float:
    weights = [file for file in files if file.filename.endswith(".safetensors")]
    if not weights:
        raise UserError(
            f"{repository} has no weights in safetensors. Save it with save_pretrained, and give that folder."
        )
    return sum(file.file_size or 0 for file in weights) / 2e9
