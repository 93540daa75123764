"""The jobs that a run has yet to do, and the models that they use."""

from collections.abc import Iterable, Iterator
from typing import Any

from llm_decay.core.config import BaseConfig
from llm_decay.core.jobs import Job, walk
from llm_decay.core.settings import Settings
from llm_decay.models.settings import ServerModel
from llm_decay.workflow.currency import Currency


def due_jobs(targets: Iterable[Job], currency: Currency) -> list[Job]:
    """A job that is current needs nothing before it, not even a source that is gone."""
    currency.want(targets := list(targets))
    return walk(targets, stops_at=currency.is_current)


def _parts(settings: Any) -> Iterator[Settings]:
    if isinstance(settings, Settings):
        yield settings
        yield from _parts([value for _, value in settings])
    elif isinstance(settings, list | tuple | dict):
        for value in settings.values() if isinstance(settings, dict) else settings:
            yield from _parts(value)


def models_of(job: Job, config: BaseConfig) -> list[str]:
    """The entries that its settings hold, at any depth: a judge's lies one level down, and a mixed chain has two."""
    parts = [part for part in _parts(job.settings) if hasattr(part, "backend")]
    return [name for name, model in config.models.items() if model in parts]


def engines_of(job: Job) -> set[str]:
    """The servers that the workflow must install for it. A job that runs no model may still quote an entry."""
    served = [part for part in _parts(job.settings) if isinstance(part, ServerModel)]
    return {model.engine for model in served if job.gpus and not model.program}
