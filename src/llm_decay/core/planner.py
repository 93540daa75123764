"""What a study's plan is given: the config, and ways to name sources, models and jobs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from llm_decay.core.config import BaseConfig
from llm_decay.core.jobs import Job
from llm_decay.core.layout import RESOURCES, RESULTS
from llm_decay.core.settings import Settings


def source_of(config: BaseConfig, name: str) -> Job | Path:
    """The job that fetches a source, or its path if it is here already."""
    found = config.sources[name].locate(name)
    return found if isinstance(found, Path) else Job("fetch", RESOURCES, name, found)


@dataclass(frozen=True)
class Planner:
    config: BaseConfig
    study: str
    # Models whose weights come from a job, and not from their source.
    trained: Mapping[str, Job] = field(default_factory=dict)

    @property
    def folder(self) -> Path:
        return RESULTS / self.config.scale / self.study

    def source(self, name: str) -> Job | Path:
        return source_of(self.config, name)

    def weights(self, model: str) -> Job | Path | None:
        """A local model's files, or the tokenizer of a remote model that names one."""
        source = self.config.models[model].source
        return self.trained.get(model) or (self.source(source) if source else None)

    def job(
        self,
        step: str,
        name: str,
        settings: Settings | None,
        *,
        gpus: int = 0,
        **inputs: Job | Path | Sequence[Job | Path] | None,
    ) -> Job:
        """A job of the rule <study>_<step>."""
        return Job(f"{self.study}_{step}", self.folder / step, name, settings, inputs, gpus=gpus)

    def generation(self, step: str, model: str, settings: Settings, **inputs: Any) -> Job:
        """A job in which a model writes. Its replies are kept for any later recipe that asks the same."""
        return Job(
            f"{self.study}_{step}",
            self.folder / step,
            model,
            settings,
            {"weights": self.weights(model), **inputs},
            keep=self.folder / "replies" / model,
            gpus=getattr(self.config.models[model], "gpus", 0),
        )
