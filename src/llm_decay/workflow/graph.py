"""Answers the rules' questions: what does this job read, and what is its command?

Snakemake trusts file times, which no clone or `dvc pull` keeps. So inputs are given to it as `ancient`,
and a job that is out of date by its recipe also gets one input that is newer than anything.
"""

import os
import shlex
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, NoReturn, ParamSpec, TypeVar

from snakemake.io import ancient
from snakemake.logging import logger

from llm_decay.delegate import plan as delegate
from llm_decay.errors import UserError
from llm_decay.layout import ALL_STUDIES, CACHE, FIGURES, RESULTS, STUDIES, WORKFLOW, Study
from llm_decay.profiling.plan import plan_profile
from llm_decay.provenance.logs import FAILURES
from llm_decay.reporting.settings import RELEASE
from llm_decay.workflow import plan
from llm_decay.workflow.config import load_config
from llm_decay.workflow.environments import ROUTE, USE_GPUS
from llm_decay.workflow.jobs import Currency, Job
from llm_decay.workflow.planner import Planner
from llm_decay.workflow.versioning import FINISHED

P = ParamSpec("P")
T = TypeVar("T")

SCRIPTS = shlex.quote(os.path.relpath(WORKFLOW / "scripts"))
_OUT_OF_DATE = CACHE / "recipe-changed"
_FAILURES = CACHE / "failures"
# Snakemake says these for every job, and they would bury a profile's progress.
_CHATTER = ("Select jobs to execute", "Execute ", "Activating conda environment")


def stop(message: str) -> NoReturn:
    """Snakemake would bury the message in a traceback."""
    print(f"Error: {message}", file=sys.stderr, flush=True)
    os._exit(1)


def _plainly(function: Callable[P, T]) -> Callable[P, T]:
    @wraps(function)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return function(*args, **kwargs)
        except UserError as error:
            stop(str(error))

    return guarded


class Graph:
    """Each part of the plan is made when a rule first asks for it, so a figure needs none of the studies' inputs."""

    @_plainly
    def __init__(self, overrides: Mapping[str, Any], forced: Iterable[str] = (), force_all: bool = False) -> None:
        self.config = load_config(overrides)
        every_step = (path.stem for path in (WORKFLOW / "scripts").glob("*.py"))
        self._currency = Currency(frozenset(every_step if force_all else map(str, forced)))
        self._jobs: dict[Path, Job] = {}
        self._studies: dict[Study, plan.StudyPlan] = {}
        self._asked: set[Path] = set()

    def _add(self, jobs: Iterable[Job]) -> list[Job]:
        for job in (added := list(jobs)):
            if job.receipt not in self._jobs:
                self._jobs[job.receipt] = job
                self._add([*job.upstream(), *job.after])
        return added

    def _study(self, study: Study) -> plan.StudyPlan:
        if study not in self._studies:
            self._studies[study] = planned = plan.plan_study(self.config, study)
            self._add([planned.metrics, *planned.figures])
        return self._studies[study]

    @cached_property
    def _published(self) -> list[Job]:
        return self._add(plan.plan_published_figures())

    @_plainly
    def study_targets(self, study: Study) -> list[str]:
        planned = self._study(study)
        return [str(job.receipt) for job in [planned.metrics, *planned.figures]]

    @_plainly
    def published_figures(self) -> list[str]:
        return [str(job.receipt) for job in self._published]

    @_plainly
    def reanalyses(self) -> list[str]:
        return [str(job.receipt) for job in self._add(plan.plan_reanalyses(self.config))]

    @_plainly
    def delegate_cost(self) -> list[str]:
        return [str(job.receipt) for job in self._add([delegate.cost(Planner(self.config, "delegate"))])]

    @_plainly
    def profile_page(self) -> list[str]:
        return [str(job.receipt) for job in self._add([plan_profile(self.config)])]

    @_plainly
    def job(self, receipt: str) -> Job:
        path = Path(receipt)
        if path not in self._jobs:
            self._plan_around(path)
        if path not in self._jobs:
            raise UserError(
                f"The scale '{self.config.scale}' and the published runs have no job that writes {receipt}. "
                "Check the path, and give --config scale=NAME for another scale's files."
            )
        return self._jobs[path]

    def _plan_around(self, receipt: Path) -> None:
        if receipt == plan.LOCAL_RECEIPTS / "audit.json":
            self._add([plan.plan_audit(self._published)])
        elif receipt == plan.LOCAL_RECEIPTS / "benchmarks.json":
            self._add([plan.plan_benchmarks(self.config)])
        elif receipt.is_relative_to(RESULTS / RELEASE):
            self.reanalyses()
        elif self.config.profile:
            self.profile_page()
        elif receipt.is_relative_to(plan.LOCAL_RECEIPTS) and self.config.scale not in receipt.parts:
            self._add(self._published)
        else:
            for study in [study for study in ALL_STUDIES if study in receipt.parts] or STUDIES:
                self._study(study)

    def needs(self, pattern: str) -> Callable[[Any], list[Any]]:
        """The input function of the rule whose receipt has this pattern."""
        return lambda wildcards: self._inputs(self.job(pattern.format(**wildcards)))

    @_plainly
    def _inputs(self, job: Job) -> list[Any]:
        self._asked.add(job.receipt)
        current = self._currency.is_current(job)
        for path in (job.receipt, job.product):
            # Nothing is newer than a file from the future, and Snakemake fails a job that reads one.
            if path.is_file() and path.stat().st_mtime > time.time():
                os.utime(path, (time.time() - 60,) * 2)
        inputs: list[Any] = []
        for earlier in job.upstream():
            if earlier.receipt.exists() and self._currency.is_current(earlier):
                inputs.append(ancient(str(earlier.receipt)))
            elif not current:
                inputs.append(str(earlier.receipt))
        if not current:
            inputs += [str(earlier.receipt) for earlier in job.after if not self._currency.is_current(earlier)]
        if not current and (job.receipt.exists() or job.product.is_file()):
            inputs.append(self._out_of_date)
        return inputs

    @cached_property
    def _out_of_date(self) -> str:
        CACHE.mkdir(exist_ok=True)
        # New content too, or Snakemake's checksums would excuse the new time.
        _OUT_OF_DATE.write_text(str(time.time_ns()))
        return str(_OUT_OF_DATE)

    def options(self, wildcards: Any, output: Any) -> str:
        return self.job(output.receipt).options()

    def gpus(self, pattern: str) -> Callable[[Any], int]:
        """A cluster without GPUs would refuse a job that asked for one."""
        is_refused = os.environ.get(USE_GPUS) == "0"
        return lambda wildcards: 0 if is_refused else self.job(pattern.format(**wildcards)).gpus

    def start(self) -> None:
        CACHE.mkdir(exist_ok=True)
        _FAILURES.unlink(missing_ok=True)
        if self.config.profile:
            logger.addFilter(lambda record: not str(record.msg).startswith(_CHATTER))

    def report_failure(self) -> None:
        messages = _FAILURES.read_text(encoding="utf-8").split("\0") if _FAILURES.exists() else []
        print(
            "\n" + ("".join(dict.fromkeys(messages)) or "A job failed or was stopped: see above, and in logs/."),
            file=sys.stderr,
        )
        print("Finished work is kept, and the same command carries on.", file=sys.stderr)

    def report_success(self) -> None:
        if self.config.profile:
            return
        scale = self.config.scale
        finished = [
            study
            for study, planned in self._studies.items()
            if planned.metrics.receipt in self._asked and planned.metrics.receipt.exists()
        ]
        FINISHED.write_text("".join(f"{scale} {study}\n" for study in finished))
        shown = [job for receipt, job in self._jobs.items() if job.main and receipt in self._asked]
        lines = [f"  {job.product}" for job in sorted(shown, key=lambda job: job.product) if job.product.exists()]
        if finished:
            lines.append(f"  {RESULTS / scale}/<study>/rows and /estimates hold the tables behind {FIGURES / scale}")
        lines += [
            f"  {job.folder} holds a reanalysis, for `llm-decay publish NAME --reanalysis {job.place.parent.name}`"
            for receipt, job in self._jobs.items()
            if job.step == "rows" and receipt in self._asked and receipt.is_relative_to(RESULTS / RELEASE)
        ]
        estimates = [job for receipt, job in self._jobs.items() if receipt in self._asked and job.name == "cost"]
        lines += [f"  {job.folder / 'cost.csv'}" for job in estimates]
        print("\nDone. Where to look:", *lines, sep="\n", file=sys.stderr)


def python_in(environment: str) -> str:
    """The start of a command that runs Python with this library, in the rule's environment."""
    variables = f"PYTHONPATH={shlex.quote(os.path.relpath(WORKFLOW / 'src'))} PYTHONNOUSERSITE=1 {FAILURES}={_FAILURES}"
    if os.environ.get(ROUTE) == "venv":
        # Built when a job first needs it, as conda's are: a figure never installs torch.
        return f"{variables} python -m llm_decay.workflow.environments {environment} python"
    return f"{variables} python"
