"""Turns what the user names, a hub id, a folder or an address, into entries of the config."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
from huggingface_hub import snapshot_download
from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils import disable_progress_bars

from llm_decay.core.errors import UserError
from llm_decay.core.runs import MODEL
from llm_decay.core.sizes import load_sizes
from llm_decay.sources.settings import HubSource
from llm_decay.workflow.config import Config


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
        return re.sub(r"[^A-Za-z0-9._]+", "-", self.name).strip("-._")[-60:].lstrip("-._") or "model"


def find_subject(given: str, endpoint: dict[str, Any], config: Config) -> Subject:
    """`endpoint` holds the keys of a remote model that the user has set."""
    if re.match(r"https?://", given, re.IGNORECASE):
        if "name" not in endpoint:
            raise UserError(f"Give the model's name at this endpoint with --name.{_names_at(given)}")
        return Subject(Path(endpoint["name"]).name, {"backend": "remote", "base_url": given.rstrip("/"), **endpoint})
    subject = _folder(Path(given).expanduser()) or _configured(given, config) or _on_hub(given)
    if subject.entry["backend"] == "remote":
        return Subject(subject.name, subject.entry | endpoint)
    if endpoint:
        raise UserError(f"{given} runs on this machine, so the options for an endpoint do not apply. Leave them out.")
    return subject


def _names_at(address: str) -> str:
    try:
        listed = httpx.get(f"{address.rstrip('/')}/models", timeout=5).json()["data"]
        return f" It lists: {', '.join(str(model['id']) for model in listed[:10])}" if listed else ""
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, KeyError, TypeError):
        return ""


def _folder(folder: Path) -> Subject | None:
    if not folder.exists():
        return None
    weights = list(folder.glob("*.safetensors")) or list(folder.glob("pytorch_model*.bin"))
    if not weights or not (folder / "config.json").is_file():
        raise UserError(f"{folder} is not a model's folder. It must hold what transformers' save_pretrained writes.")
    try:
        described = json.loads((folder / "config.json").read_bytes())
    except (ValueError, RecursionError) as error:
        raise UserError(f"{folder / 'config.json'} is not valid JSON. Save the model again.") from error
    width = 4 if "float32" in (described.get("dtype"), described.get("torch_dtype")) else 2
    billions = sum(file.stat().st_size for file in weights) / width / 1e9
    folder = folder.resolve()
    return Subject(folder.name, {"backend": "local", "source": MODEL}, {"path": str(folder)}, billions)


def _configured(given: str, config: Config) -> Subject | None:
    """A model of config/models.yaml, by its name or its hub id. Its files are pinned, and may be here already."""
    for name, model in config.models.items():
        source = config.sources.get(model.source or "")
        if given.casefold() in (name, source.hub.casefold() if isinstance(source, HubSource) else None):
            size = load_sizes().sources.get(model.source or "")
            return Subject(given, model.model_dump(mode="json"), billions=size.billions if size else None)
    return None


def _on_hub(given: str) -> Subject:
    patterns = list(HubSource.model_fields["files"].default)
    try:
        disable_progress_bars()
        files = snapshot_download(given, allow_patterns=patterns, dry_run=True)
    except (HFValidationError, OSError, httpx.HTTPError) as error:
        raise UserError(
            f"'{given}' is no folder here, and the hub did not give a model of that name. "
            "Check the spelling and the network; a gated model needs HF_TOKEN."
        ) from error
    weights = [file for file in files if file.filename.endswith(".safetensors")]
    if not weights:
        raise UserError(f"{given} has no weights in safetensors. Save it with save_pretrained, and give that folder.")
    source = {"hub": given, "revision": weights[0].commit_hash}
    billions = sum(file.file_size or 0 for file in weights) / 2e9
    return Subject(given, {"backend": "local", "source": MODEL}, source, billions)
