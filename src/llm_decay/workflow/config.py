"""Loads the config: the files in config/, then the scale's file, then the user's overrides."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import Field, ValidationError, model_validator

from llm_decay.arithmetic.settings import Arithmetic
from llm_decay.brainrot.settings import Brainrot
from llm_decay.compounding.settings import Compounding
from llm_decay.delegate.settings import Delegate
from llm_decay.errors import UserError
from llm_decay.layout import CONFIG
from llm_decay.merging import merged, scale_layers
from llm_decay.models.settings import LocalModel, Model
from llm_decay.profiling.settings import Profile
from llm_decay.settings import Name, Settings, describe, read_yaml
from llm_decay.sources.settings import Source
from llm_decay.telephone.settings import Telephone


class Config(Settings):
    scale: Name
    smoke: bool = Field(description="True for a run too small to mean anything. It says so, and gives no verdicts.")
    sources: dict[Name, Source]
    models: dict[Name, Model]
    brainrot: Brainrot
    telephone: Telephone
    delegate: Delegate
    arithmetic: Arithmetic
    compounding: Compounding
    profile: Profile | None = Field(default=None, description="`llm-decay profile` fills this in.")

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        studies: dict[str, Brainrot | Telephone | Delegate | Arithmetic] = {
            "brainrot": self.brainrot,
            "telephone": self.telephone,
            "delegate": self.delegate,
            "arithmetic": self.arithmetic,
        }
        for study, settings in studies.items():
            for name in settings.models:
                _require(name, self.models, f"{study}.models", "models")
            for name in settings.source_names():
                _require(name, self.sources, study, "sources")
        for name in self.telephone.release.source_names():
            _require(name, self.sources, "telephone.release", "sources")
        _require(self.brainrot.release.control, self.sources, "brainrot.release", "sources")
        _require(self.compounding.embedding_model, self.sources, "compounding.embedding_model", "sources")
        for name in self.brainrot.judges.names():
            _require(name, self.models, "brainrot.judges", "models")
        for name in self.telephone.side_models():
            _require(name, self.models, "telephone.experiments", "models")
        for name in self.delegate.writers():
            _require(name, self.models, "delegate", "models")
        for name, model in self.models.items():
            if model.source:
                _require(model.source, self.sources, f"models.{name}.source", "sources")
        if remote := [name for name in self.brainrot.models if not isinstance(self.models[name], LocalModel)]:
            raise ValueError(f"brainrot.models: '{remote[0]}' is remote, and this study trains. Name a local model")
        return self


def _require(name: str, entries: Mapping[str, Any], where: str, section: str) -> None:
    if name not in entries:
        raise ValueError(f"{where}: '{name}' is not defined. Add it to config/{section}.yaml, or correct the name")


def _mapping(path: Path) -> dict[str, Any]:
    content = read_yaml(path) or {}
    if not isinstance(content, dict):
        raise UserError(f"{path.name} must hold `key: value` lines. docs/config.md has examples.")
    return content


def load_config(overrides: Mapping[str, Any]) -> Config:
    whole = _mapping(CONFIG / "config.yaml")
    whole |= {name: _mapping(CONFIG / f"{name}.yaml") for name in ("sources", "models")}
    for changes in (*scale_layers(overrides.get("scale", whole.get("scale")), _mapping), overrides):
        whole = merged(whole, changes)
        if isinstance(changes.get("sources"), Mapping):
            # A source is replaced whole: half of one address and half of another name nothing.
            whole["sources"] |= changes["sources"]
    return checked(whole)


def checked(whole: Mapping[str, Any]) -> Config:
    try:
        return Config.model_validate(whole)
    except ValidationError as error:
        raise UserError(
            "The config is not valid. config/schema.json lists every key, "
            f"and docs/config.md explains them.\n{describe(error)}"
        ) from error
