"""Hosted models that their providers have shut down, and the settings that let a run do without them."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

from llm_decay.core.config import BaseConfig
from llm_decay.core.errors import UserError
from llm_decay.core.jobs import Job
from llm_decay.models.settings import Retired
from llm_decay.workflow.due import models_of

_WHAT_IS_CALLED = {"name", "base_url", "base_url_env"}


def retired_in(config: BaseConfig) -> dict[str, Retired]:
    return {name: model.retired for name, model in config.models.items() if getattr(model, "retired", None)}


def check_successors(config: BaseConfig) -> None:
    retired = retired_in(config)
    for name, mark in retired.items():
        config.require("models", [mark.successor], where := f"models.{name}.retired.successor")
        if mark.successor in retired:
            raise ValueError(f"{where}: '{mark.successor}' is retired too. Name a model that is served")
    known = sorted({mark.successor for mark in retired.values()})
    if others := [name for name in config.successors if name not in known]:
        raise ValueError(f"successors: '{others[0]}' succeeds no retired model. Choose from {', '.join(known)}")


def unmarked_if_moved(changes: Mapping[str, Any]) -> Mapping[str, Any]:
    """One provider retired one name. An entry that is given another address or name does not inherit the mark."""
    if not isinstance(models := changes.get("models"), Mapping):
        return changes
    moved = {
        name: {"retired": None, **entry}
        for name, entry in models.items()
        if isinstance(entry, Mapping) and entry.keys() & _WHAT_IS_CALLED
    }
    return {**changes, "models": {**models, **moved}}


def without_retired(config: BaseConfig, sections: dict[str, Any]) -> dict[str, Any]:
    """The studies' sections, with each list under a key `models` as `retired_models` and `successors` want it."""
    replaced: dict[str, str | None] = {
        name: mark.successor if mark.successor in config.successors else None
        for name, mark in retired_in(config).items()
        if mark.successor in config.successors or config.retired_models == "skip"
    }
    met: set[str] = set()

    def changed(value: Any, where: str) -> Any:
        if isinstance(value, Mapping):
            return {key: changed(inner, f"{where}.{key}") for key, inner in value.items()}
        if not (where.endswith(".models") and isinstance(value, list) and replaced.keys() & value):
            return value
        met.update(replaced.keys() & value)
        if not (kept := list(dict.fromkeys(filter(None, (replaced.get(name, name) for name in value))))):
            raise UserError(f"Every model in {where} is retired. Name another there, or one under `successors`.")
        return kept

    result = {study: changed(section, study) for study, section in sections.items()}
    if met:
        fates = (f"{name} (replaced by {replaced[name]})" if replaced[name] else name for name in sorted(met))
        print(f"Left out, as they are retired: {', '.join(fates)}.", file=sys.stderr)
    return result


def unanswerable(jobs: Iterable[Job], config: BaseConfig) -> list[str]:
    """The retired models that these jobs are sure to call, as none of their replies is saved."""
    retired = retired_in(config)
    unsaved = (job for job in jobs if not (job.keep and any(job.keep.rglob("*.sqlite"))))
    return sorted({name for job in unsaved for name in models_of(job, config) if name in retired})


def dated(name: str, config: BaseConfig) -> str:
    since = config.models[name].retired.since
    return f"{name} (since {since})" if since else name


def remedy(names: Iterable[str], config: BaseConfig) -> str:
    successors = ",".join(sorted({config.models[name].retired.successor for name in names}))
    return (
        f"Add to --config either retired_models=skip, to do without, or 'successors=[{successors}]', to run those "
        "under their own names. A judge must be changed under its own key. See docs/paper.md."
    )


def refuse_retired(jobs: Iterable[Job], config: BaseConfig) -> None:
    if names := unanswerable(jobs, config):
        listed = ", ".join(dated(name, config) for name in names)
        raise UserError(f"This run would call models that are retired: {listed}.\n{remedy(names, config)}")
