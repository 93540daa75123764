"""Which servers a job starts."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from llm_decay.core.jobs import Job
from llm_decay.models.settings import ServerModel


def served_models(settings: Any) -> Iterator[ServerModel]:
    """At any depth: a job may have two writers, or a writer and a judge."""
    if isinstance(settings, ServerModel):
        yield settings
    elif isinstance(settings, BaseModel | dict):
        yield from served_models(list(dict(settings).values()))
    elif isinstance(settings, list | tuple):
        for part in settings:
            yield from served_models(part)


def engines_of(job: Job) -> set[str]:
    """Those that the workflow must install for it. A cheap job may quote a model's entry, and starts nothing."""
    return {model.engine for model in served_models(job.settings) if job.gpus and not model.program}
