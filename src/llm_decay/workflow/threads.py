"""Shares a machine without GPUs among the jobs that run a model."""

import math
import os
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

from llm_decay.core.cost import Work
from llm_decay.core.errors import UserError
from llm_decay.core.jobs import Job
from llm_decay.core.sizes import load_sizes
from llm_decay.workflow.config import Config
from llm_decay.workflow.needs import billions_run, cost_of

# Matrix products of small models stop gaining beyond this.
MOST_THREADS = 16


@cache
def usable_gigabytes() -> float:
    """Four fifths of the machine's memory, or of a container's."""
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with suppress(OSError, ValueError):
        memory = min(memory, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return 0.8 * memory / 1e9


def _share_of_memory(job: Job, config: Config) -> float:
    """A model of unknown size gets the machine to itself."""
    sizes = load_sizes()
    try:
        work = cost_of(job, config, sizes)
    except UserError:
        # Only the number of a user's items is unknown, which memory does not depend on.
        work = Work(calls=1)
    with suppress(UserError):
        billions = billions_run(job, work, sizes)
        return min(1, work.cpu_gigabytes(billions) / usable_gigabytes())
    return 1


def share_cores(due: list[Job], cores: int, config: Config) -> dict[Path, int]:
    """Each job's threads. Those that can run side by side split the cores, as one thread each wastes least.

    No job gets a smaller share of the cores than it needs of the memory, so Snakemake never starts more than fit.
    """
    models = {job.receipt: job for job in due if job.gpus}

    @cache
    def depth(job: Job) -> int:
        return (job.receipt in models) + max(map(depth, job.upstream()), default=0)

    abreast = Counter(map(depth, models.values()))
    return {job.receipt: 1 for job in due} | {
        receipt: max(min(cores // abreast[depth(job)], MOST_THREADS), math.ceil(cores * _share_of_memory(job, config)))
        for receipt, job in models.items()
    }
