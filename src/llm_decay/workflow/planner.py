"""What a study's plan is given: the config, and ways to name sources, models and jobs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from llm_decay.errors import UserError
from llm_decay.layout import PACKAGE, RESOURCES, RESULTS
from llm_decay.models.settings import LocalModel
from llm_decay.settings import Settings
from llm_decay.sources.settings import EmbeddedSource, FetchSettings, PathSource
from llm_decay.workflow.config import Config
from llm_decay.workflow.jobs import Job


def source_of(config: Config, name: str) -> Job | Path:
    source = config.sources[name]
    if isinstance(source, EmbeddedSource):
        return PACKAGE / "data" / source.embedded
    if isinstance(source, PathSource):
        path = Path(source.path).expanduser()
        if not path.exists():
            raise UserError(f"The source '{name}' is missing: {path} does not exist. Correct sources.{name}.path.")
        return path
    return Job("fetch", RESOURCES, name, FetchSettings(name=name, source=source))


@dataclass(frozen=True)
class Planner:
    config: Config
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
        entry = self.config.models[model]
        return Job(
            f"{self.study}_{step}",
            self.folder / step,
            model,
            settings,
            {"weights": self.weights(model), **inputs},
            keep=self.folder / "replies" / model,
            gpus=entry.gpus if isinstance(entry, LocalModel) else 0,
        )
