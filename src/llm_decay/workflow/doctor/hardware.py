"""Checks the GPUs and their driver or, without any, the memory, against the jobs that run a model here."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

from llm_decay.core.cost import Work
from llm_decay.core.errors import UserError
from llm_decay.core.findings import Finding, Level
from llm_decay.core.jobs import Job
from llm_decay.core.sizes import load_sizes
from llm_decay.workflow import driver
from llm_decay.workflow.config import Config
from llm_decay.workflow.due import models_of
from llm_decay.workflow.environments import USE_GPUS, uses_gpus
from llm_decay.workflow.gpus import gigabytes_of_gpus, visible_gpus
from llm_decay.workflow.needs import billions_run, cost_of
from llm_decay.workflow.threads import usable_gigabytes

_LONG_HOURS = 48


@dataclass(frozen=True)
class _Load:
    job: Job
    work: Work
    billions: float
    # Of the weights alone.
    gigabytes: float


def _load(job: Job, config: Config, on_gpus: bool) -> _Load:
    sizes = load_sizes()
    work = cost_of(job, config, sizes)
    billions = billions_run(job, work, sizes)
    dtypes = {getattr(config.models[name], "dtype", None) for name in models_of(job, config)} or {"auto"}
    is_float32 = dtypes <= ({"float32"} if on_gpus else {"float32", "auto"})
    # Training holds float32 weights, their gradients and AdamW's two moments.
    return _Load(job, work, billions, billions * (16 if work.trained_tokens else 4 if is_float32 else 2))


def check_hardware(due: list[Job], config: Config) -> Iterator[Finding]:
    if not (jobs := [job for job in due if job.gpus]):
        return
    on_gpus, loads, unknown = uses_gpus(), [], set()
    for job in jobs:
        try:
            loads.append(_load(job, config, on_gpus))
        except UserError as error:
            unknown.add(str(error))
    yield from (Finding(Level.UNCHECKED, "part of the memory", text) for text in sorted(unknown))
    if not on_gpus:
        yield from _check_cpu(loads)
    elif devices := visible_gpus():
        yield _check_driver()
        yield from _check_gpus(loads, devices)
    else:
        text = f"{USE_GPUS} asks for GPUs, and nvidia-smi shows none. Unset it, or give --slurm for a cluster."
        yield Finding(Level.STOP, "GPUs", text)


def _check_driver() -> Finding:
    if reason := driver.why_driver_is_too_old():
        return Finding(Level.STOP, "driver", f"{reason} {driver.REMEDY}")
    if version := driver.driver_version():
        return Finding(Level.FINE, "driver", f"{version} runs CUDA {driver.CUDA}.")
    return Finding(Level.UNCHECKED, "driver", f"nvidia-smi gives no version. {driver.OLDEST_DRIVER} is the oldest.")


def _counted(loads: list[_Load]) -> str:
    steps = ", ".join(sorted({load.job.step for load in loads}))
    return f"{len(loads):,} {'job' if len(loads) == 1 else 'jobs'} of {steps}"


def _check_cpu(loads: list[_Load]) -> Iterator[Finding]:
    memory, cores = usable_gigabytes(), os.cpu_count() or 1
    hours = sum(load.work.cpu_seconds(load.billions, cores, load_sizes()) for load in loads) / 3600
    remedy = "Use a machine with GPUs, a cluster (--slurm), or smaller models."
    if large := [load for load in loads if load.gigabytes > memory]:
        most = max(load.gigabytes for load in large)
        text = f"No GPU is in use, and {memory:,.0f} GB of memory is too little for {_counted(large)}"
        yield Finding(Level.STOP, "memory", f"{text}. The largest needs about {most:,.0f} GB. {remedy}")
    elif hours > _LONG_HOURS:
        text = f"No GPU is in use, and {cores} cores would take about {hours:,.0f} hours. {remedy}"
        yield Finding(Level.WARNING, "time", text)
    elif loads:
        yield Finding(Level.FINE, "memory", f"No GPU is in use. Each model of known size fits in {memory:,.0f} GB.")


def _check_gpus(loads: list[_Load], devices: list[str]) -> Iterator[Finding]:
    count = len(devices)
    if many := [load for load in loads if load.work.trained_tokens and load.job.gpus > count]:
        most = max(load.job.gpus for load in many)
        text = f"{count} visible, and {most} are wanted for {_counted(many)}. Use more, or lower execution.processes."
        yield Finding(Level.STOP, "GPUs", text)
    known = gigabytes_of_gpus()
    if not known.keys() >= set(devices):
        yield Finding(Level.UNCHECKED, "GPU memory", "nvidia-smi does not give it for each visible device.")
        return
    each = min(known[device] for device in devices)
    if large := [load for load in loads if load.gigabytes > each * min(load.job.gpus, count)]:
        worst = max(large, key=lambda load: load.gigabytes)
        text = (
            f"{count} of {each:,.0f} GB visible, which is too little for {_counted(large)}. The largest, "
            f"{worst.job.name}, needs about {worst.gigabytes:,.0f} GB and gets {min(worst.job.gpus, count)} of them. "
            "Use larger GPUs, or more with a higher `gpus` for the model or execution.processes for training."
        )
        yield Finding(Level.STOP, "GPU memory", text)
    elif loads:
        text = f"{count} of {each:,.0f} GB visible. A job's weights fit its GPUs together; activations come on top."
        yield Finding(Level.FINE, "GPU memory", text)
