"""Turns what a user wants to change into entries of the config."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Any

import yaml

from llm_decay.core.errors import UserError
from llm_decay.core.merging import merged
from llm_decay.core.runs import MODEL
from llm_decay.core.sizes import SourceSize
from llm_decay.profiling.subject import Subject, find_subject, label_of
from llm_decay.studies import PROFILE_TESTS, named
from llm_decay.workflow.config import Config

OWN_TEXTS = "own-texts"


@dataclass(frozen=True)
class Change:
    """The options of `llm-decay vary`."""

    # Each is a hub id, a folder, a model of the config, or an endpoint's address. They take the place of the run's.
    models: tuple[str, ...] = ()
    endpoint: dict[str, Any] = field(default_factory=dict)
    temperature: float | None = None
    # How many more.
    seeds: int | None = None
    texts: Path | None = None
    column: str = "text"
    # Any others, as KEY.KEY=VALUE.
    settings: tuple[str, ...] = ()

    @classmethod
    def of(cls, **given: Any) -> "Change":
        """From Python, where one model or setting may stand for a list of them, and a string for a path."""
        for key in given.keys() & {"models", "settings"}:
            given[key] = tuple(map(str, [given[key]] if isinstance(given[key], str | Path) else given[key]))
        given["texts"] = given.get("texts") and Path(given["texts"])
        return cls(**given)


@dataclass
class Changed:
    overrides: dict[str, Any] = field(default_factory=dict)
    # A few words on each change, for names and captions.
    words: list[str] = field(default_factory=list)
    # What the estimate of cost needs to know of new sources.
    sizes: dict[str, SourceSize] = field(default_factory=dict)

    def add(self, words: str | None, *entries: Mapping[str, Any]) -> None:
        self.overrides = reduce(merged, entries, self.overrides)
        self.words += [words] if words else []


def _nested(key: str, value: Any) -> dict[str, Any]:
    *outer, last = key.split(".")
    return reduce(lambda inner, name: {name: inner}, outer[::-1], {last: value})


def _value(config: Config, key: str) -> Any:
    return reduce(getattr, key.split("."), config)


def _keys(study: str, what: str) -> tuple[str, ...]:
    if not (keys := named(study).varies.get(what)):
        raise UserError(f"The study {study} has no {what} to change. --set changes any key of docs/config.md.")
    return keys


def changes_of(change: Change, study: str, config: Config) -> Changed:
    """`config` is that of the published run."""
    changed = Changed()
    hosted = [
        one for one in change.models if "://" in one or getattr(config.models.get(one), "backend", "") == "remote"
    ]
    if change.endpoint and not hosted:
        raise UserError("The options for an endpoint need its address, as --model.")
    if change.models:
        subjects = [find_subject(one, change.endpoint if one in hosted else {}, config) for one in change.models]
        _with_models(changed, subjects, study, config)
    if change.temperature is not None:
        settings = (_nested(key, change.temperature) for key in _keys(study, "temperature"))
        changed.add(f"temperature {change.temperature:g}", *settings)
    if change.seeds:
        settings = (_nested(key, _more(_value(config, key), change.seeds)) for key in _keys(study, "seeds"))
        changed.add(f"{change.seeds} more seed{'s' * (change.seeds > 1)}", *settings)
    if change.texts:
        _with_texts(changed, change.texts, change.column, study)
    for key, equals, value in (entry.partition("=") for entry in change.settings):
        try:
            changed.add(f"{key.rpartition('.')[2]} {value}", _nested(key.strip(), yaml.safe_load(value)))
        except yaml.YAMLError as error:
            raise UserError(f"The value of {key} after --set is not valid YAML. Correct it.\n{error}") from error
        if not equals or key.strip() == "scale":
            raise UserError(f"--set takes KEY=VALUE, such as {study}.models=[smollm2-135m], and got {key!r}.")
    return changed


def _more(seeds: list[int] | int, count: int) -> list[int] | int:
    """A study with no list of seeds has a number of repeats, each with a seed of its own."""
    return seeds + count if isinstance(seeds, int) else [*seeds, *range(max(seeds) + 1, max(seeds) + 1 + count)]


def _with_texts(changed: Changed, table: Path, column: str, study: str) -> None:
    (key,) = _keys(study, "starting texts")
    texts = import_module(str(PROFILE_TESTS[study].material)).starting_texts(table, column)
    whole: dict[str, Any] = {"text_column": column, "leave_out": [], "shortest_cut": None, "max_characters": None}
    entries = {"sources": {OWN_TEXTS: {"path": str(table)}}, study: {"starts": whole, "corpora": []}}
    changed.add(table.stem, entries, _nested(key, OWN_TEXTS))
    changed.sizes[OWN_TEXTS] = SourceSize(items=len(texts))


def _with_models(changed: Changed, subjects: list[Subject], study: str, config: Config) -> None:
    names: list[str] = []
    for subject in subjects:
        known = [name for name, model in config.models.items() if model.model_dump(mode="json") == subject.entry]
        name = known[0] if known else _free_name(subject, [*config.models, *config.sources, *names])
        if subject.source and subject.entry["source"] == MODEL:
            entry = subject.entry | {"source": name}
            changed.add(None, {"models": {name: entry}, "sources": {name: subject.source}})
            changed.sizes[name] = SourceSize(billions=subject.billions or None)
        elif not known:
            changed.add(None, {"models": {name: subject.entry}})
        names += [name] * (name not in names)
    (section,) = _keys(study, "models")
    if not (lists := _model_lists(_value(config, section).model_dump(mode="json"), names)):
        raise UserError("This run trained models of its own, and ran no language model. Choose another run.")
    changed.add(" and ".join(names), {section: lists})


def _free_name(subject: Subject, taken: list[str]) -> str:
    own = label_of(subject.name.rpartition("/")[2]).lower()
    return next(name for number in range(1, len(taken) + 2) if (name := own + f"-{number}" * (number > 1)) not in taken)


def _model_lists(section: Mapping[str, Any], names: list[str]) -> dict[str, Any]:
    """`names` in the place of every list of models that is not empty, so that side experiments get them too."""
    inner = {key: _model_lists(value, names) for key, value in section.items() if isinstance(value, Mapping)}
    return ({"models": list(names)} if section.get("models") else {}) | {key: one for key, one in inner.items() if one}
