"""Checks that the run may write where it will, and has room there."""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from llm_decay.core.errors import UserError
from llm_decay.core.findings import Finding, Level
from llm_decay.core.jobs import Job
from llm_decay.core.layout import CACHE, RESOURCES, RESULTS
from llm_decay.core.sizes import load_sizes
from llm_decay.workflow.config import Config
from llm_decay.workflow.environments import home
from llm_decay.workflow.needs import amounts

# A first run on a CPU takes about this much. CUDA's libraries take more.
_ENVIRONMENTS_GB = 8


def _nearest(folder: Path) -> Path:
    """The folder or, until the run makes it, the one that will hold it."""
    return next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())


def check_disk(due: list[Job], config: Config) -> Iterator[Finding]:
    for folder in dict.fromkeys(map(_nearest, (RESOURCES, RESULTS, CACHE, home()))):
        if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
            text = "It is no folder that you can write to. Work elsewhere, or move environments with LLM_DECAY_HOME."
            yield Finding(Level.STOP, str(folder), text)
    sizes = load_sizes()
    places = {folder: _nearest(folder) for folder in (RESOURCES, RESULTS)}
    disks = {place.stat().st_dev: place for place in places.values()}
    needed: dict[Path, float] = defaultdict(float)
    unknown: set[str] = set()
    for job in due:
        place = disks[places[RESOURCES if job.step == "fetch" else RESULTS].stat().st_dev]
        try:
            needed[place] += dict(amounts(job, config, sizes)).get("disk, GB", 0)
        except UserError as error:
            unknown.add(str(error))
    yield from (Finding(Level.UNCHECKED, "part of the disk space", text) for text in sorted(unknown))
    for place, gigabytes in needed.items():
        free = shutil.disk_usage(place).free / 1e9
        text = f"Weights and checkpoints will take about {gigabytes:,.1f} GB, and {place} has {free:,.1f} GB free."
        if gigabytes > free:
            yield Finding(Level.STOP, "disk", f"{text} Make room, or run fewer studies or models at a time.")
        elif gigabytes + _ENVIRONMENTS_GB > free:
            yield Finding(Level.WARNING, "disk", f"{text} A first run's environments take {_ENVIRONMENTS_GB} GB more.")
        else:
            yield Finding(Level.FINE, "disk", text)
