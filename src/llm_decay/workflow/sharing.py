"""What may be passed on. A reply can quote its prompt, and a checkpoint its data, so a ban reaches all after it."""

from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path

from llm_decay.core.config import BaseConfig
from llm_decay.core.jobs import Job
from llm_decay.core.layout import PACKAGE
from llm_decay.sources.settings import EmbeddedSource, PathSource
from llm_decay.studies import STUDIES
from llm_decay.workflow.due import models_of


def is_table(name: str) -> bool:
    """Per-item rows hold scores and hashes, and no text, whatever they were made from."""
    return any(fnmatch(name, f"{study}_*.csv") for study in STUDIES)


def behind(job: Job) -> list[Job]:
    """It, and every job whose files went into it."""
    found = {job.receipt: job}
    for earlier in job.upstream():
        found |= {one.receipt: one for one in behind(earlier)}
    return list(found.values())


class Sharing:
    def __init__(self, config: BaseConfig) -> None:
        self._config = config
        self._named: dict[Path, list[str]] = {}
        for name, source in config.sources.items():
            if isinstance(source, PathSource | EmbeddedSource):
                path = Path(source.path).expanduser() if isinstance(source, PathSource) else source.locate(name)
                self._named.setdefault(path, []).append(name)

    def _files(self, jobs: Iterable[Job]) -> list[Path]:
        inputs = (given for job in jobs for key, given in job.each_input() if key not in job.ours)
        return [given for given in inputs if isinstance(given, Path)]

    def why_withheld(self, job: Job) -> str | None:
        jobs = behind(job)
        if any(one.harmful for one in jobs):
            return "it is made from harmful requests"
        if unknown := [path for path in self._files(jobs) if path not in self._named]:
            return f"it is made from {unknown[0].name}, which is no source, and so may not be passed on"
        names = [str(one.name) for one in jobs if one.step == "fetch"]
        names += [name for path in self._files(jobs) for name in self._named[path]]
        if banned := sorted({name for name in names if not self._config.sources[name].shareable}):
            return f"it is made from the source {banned[0]}, which may not be passed on"
        return None

    def why_not_again(self, jobs: list[Job]) -> str | None:
        """What would keep a stranger from running these jobs."""
        models = [name for job in jobs for name in models_of(job, self._config)]
        if hosted := [name for name in models if self._config.models[name].backend == "remote"]:
            return f"{hosted[0]} is a hosted model, which can change under its name"
        if own := [path for path in self._files(jobs) if not path.is_relative_to(PACKAGE)]:
            return f"only the run's makers have {own[0].name}"
        return None
