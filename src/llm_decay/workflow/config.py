"""Loads the config: the files in config/, then the scale's file, then the user's overrides."""

import sys
from collections.abc import Mapping
from difflib import get_close_matches
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, create_model, model_validator

from llm_decay.core.config import BaseConfig
from llm_decay.core.errors import UserError
from llm_decay.core.layout import CONFIG
from llm_decay.core.merging import merged, scale_layers, scales
from llm_decay.core.runs import Profile
from llm_decay.core.settings import Count, Name, Settings, added, read_yaml
from llm_decay.models.settings import Model
from llm_decay.sources.settings import Source
from llm_decay.studies import STUDIES
from llm_decay.workflow.retirement import check_successors, unmarked_if_moved, without_retired

if TYPE_CHECKING:
    _WithStudies = BaseConfig
else:
    _WithStudies = create_model("Config", __base__=BaseConfig, **{name: one.settings for name, one in STUDIES.items()})


class Config(_WithStudies):
    sources: dict[Name, Source]
    models: dict[Name, Model]
    profile: Profile | None = Field(default=None, description="`llm-decay profile` fills this in.")
    retired_models: Literal["refuse", "skip"] = added(
        "refuse", "skip: leave retired models out of the studies' lists of models."
    )
    successors: tuple[Name, ...] = added((), "Each takes the place of the retired models that name it, in those lists.")
    parts: Count | None = added(None, "Stop after so many of each study's parts, such as its seeds or models.")
    use_store: bool = added(True, "false: take no finished job and no reply from store/.")

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        for study in STUDIES:
            settings = getattr(self, study)
            self.require("models", getattr(settings, "models", []), f"{study}.models")
            self.require("sources", settings.source_names(), study)
            settings.check(self)
            self.require("models", settings.writers(), study)
        for name, model in self.models.items():
            self.require("sources", [model.source], f"models.{name}.source")
        check_successors(self)
        return self


checked = Config.checked


def read_mapping(path: Path) -> dict[str, Any]:
    content = read_yaml(path) or {}
    if not isinstance(content, dict):
        raise UserError(f"{path.name} must hold `key: value` lines. docs/config.md has examples.")
    return content


def load_config(overrides: Mapping[str, Any]) -> Config:
    named = {name: read_mapping(CONFIG / f"{name}.yaml") for name in ("sources", "models")}
    base = whole = read_mapping(CONFIG / "config.yaml") | named
    for changes in (*scale_layers(overrides.get("scale", whole.get("scale")), read_mapping), overrides):
        whole = merged(whole, unmarked_if_moved(changes))
        if isinstance(changes.get("sources"), Mapping):
            # A source is replaced whole: half of one address and half of another name nothing.
            whole["sources"] = whole["sources"] | changes["sources"]
    config = checked(whole)
    if config.retired_models == "skip" or config.successors:
        config = checked(whole | without_retired(config, {study: whole[study] for study in STUDIES}))
    if overrides.keys() & STUDIES.keys():
        known = reduce(merged, (read_mapping(CONFIG / "scales" / f"{scale}.yaml") for scale in scales()), base)
        for study in overrides.keys() & STUDIES.keys():
            _check_names(overrides[study], getattr(config, study), known.get(study), study)
    return config


def _check_names(given: Any, loaded: Any, known: Any, where: str) -> None:
    """Among entries that users name, no key is unknown. A change to a misspelt one would do nothing, in silence."""
    known = known if isinstance(known, Mapping) else {}
    # A study of our own has a section of changes for each that it builds on, which is checked when it is planned.
    is_changes = where.rpartition(".")[2] in STUDIES
    has_entries = known and not is_changes and all(isinstance(one, Mapping | None) for one in known.values())
    for key, value in given.items() if isinstance(given, Mapping) else ():
        if isinstance(loaded, Settings):
            _check_names(value, getattr(loaded, key), known.get(key), f"{where}.{key}")
        elif has_entries and value in (None, "null") and key not in known:
            raise UserError(f"{where}.{key} is null, but no scale has such an entry. Correct it: {', '.join(known)}.")
        elif key not in known and not is_changes and (meant := get_close_matches(str(key), list(known), 1, 0.85)):
            print(f"Warning: {where}.{key} adds a new entry. If you meant '{meant[0]}', correct it.", file=sys.stderr)
