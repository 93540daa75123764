"""Works out what a run has yet to do, and puts that through every check."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress

from llm_decay.core.errors import UserError, explain
from llm_decay.core.findings import Finding, Level
from llm_decay.core.jobs import Job
from llm_decay.core.planner import source_of
from llm_decay.sources.settings import PathSource
from llm_decay.studies import PAPERS, named
from llm_decay.workflow.config import Config
from llm_decay.workflow.currency import Currency
from llm_decay.workflow.doctor.disk import check_disk
from llm_decay.workflow.doctor.hardware import check_hardware
from llm_decay.workflow.doctor.models import check_models
from llm_decay.workflow.doctor.sources import check_sources
from llm_decay.workflow.due import due_jobs, models_of
from llm_decay.workflow.plan import plan_study


def examine(config: Config, studies: Sequence[str] = (), offline: bool = False, slurm: bool = False) -> list[Finding]:
    chosen = [named(name) for name in dict.fromkeys(studies or PAPERS)]
    currency, targets, unplanned = Currency(), [], {}
    sources: list[str] = []
    models: list[str] = []
    for study in chosen:
        parts = [getattr(config, one.name) for one in (study, *study.builds_on)]
        writers = [name for part in parts for name in part.writers()]
        read = [name for part in parts for name in part.source_names()]
        read += filter(None, (config.models[name].source for name in writers))
        try:
            planned = plan_study(config, study.name)
            targets += due_jobs([planned.metrics, *planned.figures], currency)
            sources += [name for name in read if isinstance(config.sources[name], PathSource)]
        except (UserError, OSError) as error:
            # One missing file must not hide the study's other faults, so all that its settings name is checked.
            unplanned[study.name] = explain(error) or str(error)
            sources += [name for name in read if not _is_fetched(name, config, currency)]
            models += writers
    due = due_jobs(targets, currency)
    sources += [str(job.name) for job in due if job.step == "fetch"]
    models += [name for job in due for name in models_of(job, config)]
    findings = [
        *check_models(sorted(set(models)), due, config, offline),
        *check_sources(sorted(set(sources)), config, offline),
        *check_disk(due, config),
    ]
    if slurm:
        findings += _check_cluster()
    else:
        findings += check_hardware(due, config)
        for involved in dict.fromkeys(one for study in chosen for one in (study, *study.builds_on)):
            findings += involved.requirements(due, config)
    for name, fault in unplanned.items():
        if fault not in (finding.text for finding in findings):
            findings.append(Finding(Level.STOP, f"the plan of {name}", fault))
        text = "A study that cannot be planned has no jobs to size. Mend the faults above, and ask again."
        findings.append(Finding(Level.UNCHECKED, f"the GPUs, disk and programs for {name}", text))
    return findings


def _is_fetched(name: str, config: Config, currency: Currency) -> bool:
    with suppress(UserError):
        return isinstance(job := source_of(config, name), Job) and currency.is_current(job)
    return False


def _check_cluster() -> Iterator[Finding]:
    if sbatch := shutil.which("sbatch"):
        yield Finding(Level.FINE, "SLURM", f"sbatch is {sbatch}.")
    else:
        yield Finding(Level.STOP, "SLURM", "There is no sbatch on PATH. Work on the cluster's login node.")
    text = "Run this command without --slurm on one of them, through srun."
    yield Finding(Level.UNCHECKED, "the nodes' GPUs, driver, sandbox and network", text)
