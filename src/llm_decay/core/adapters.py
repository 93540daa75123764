"""Finds the model that a LoRA adapter was trained on, which is as much an input of a job as the adapter is."""

import json
from pathlib import Path

from llm_decay.core.errors import UserError

ADAPTER_CONFIG = "adapter_config.json"
SET_BASE = f"Set base_model_name_or_path in its {ADAPTER_CONFIG} to the hub id, or the full path, of its base."


def is_adapter(path: Path) -> bool:
    return (path / ADAPTER_CONFIG).is_file()


def base_of(adapter: Path, working: Path = Path()) -> tuple[Path | str, str | None]:
    """A folder or a hub id, and the revision of it that the adapter names, if any.

    A relative path started where the training ran, so it is looked for from the adapter upwards, then in `working`.
    """
    file = adapter / ADAPTER_CONFIG
    try:
        described = json.loads(file.read_bytes())
    except (ValueError, RecursionError) as error:
        raise UserError(f"{file} is not valid JSON. Save the adapter again.") from error
    named = described.get("base_model_name_or_path") if isinstance(described, dict) else None
    if not named or not isinstance(named, str):
        raise UserError(f"The adapter {adapter} names no base model. {SET_BASE}")
    for start in (adapter, *adapter.resolve().parents, working):
        folder = start / Path(named).expanduser()
        if (folder / "config.json").is_file() and not is_adapter(folder):
            return folder.resolve(), None
    if named.startswith(("/", ".", "~")) or named.count("/") > 1:
        raise UserError(f"The adapter {adapter} was trained on {named}, and no whole model is there. {SET_BASE}")
    return named, described.get("revision")
