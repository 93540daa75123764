"""Answers the rules' questions: what does this job read, and what is its command?

Snakemake trusts file times, which no clone or `dvc pull` keeps. So inputs are given to it as `ancient`,
and a job that is out of date by its recipe also gets one input that is newer than anything.
"""

import ast
import os
import shlex
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fnmatch import fnmatch
from functools import cached_property, wraps
from pathlib import Path
from typing import IO, Any, NoReturn, ParamSpec, TypeVar

from snakemake.io import ancient

from llm_decay.core.code import code_of, module_file
from llm_decay.core.errors import UserError, explain
from llm_decay.core.jobs import Job, walk
from llm_decay.core.layout import CACHE, RESULTS, STORE, WORKFLOW
from llm_decay.core.logs import FAILURES
from llm_decay.core.processes import as_owner, follow_owner
from llm_decay.core.recipes import LOCK, is_recorded
from llm_decay.core.runs import RELEASE
from llm_decay.models.engines import ENGINES, INSTALLED_IN
from llm_decay.studies import PAPERS, STUDIES
from llm_decay.workflow import plan, versioning
from llm_decay.workflow.config import load_config
from llm_decay.workflow.currency import Currency
from llm_decay.workflow.driver import require_driver
from llm_decay.workflow.due import engines_of
from llm_decay.workflow.environments import LAUNCHER, ROUTE, USE_GPUS, conda_lock, prefix_of, share_files, uses_gpus
from llm_decay.workflow.messages import FAILED, say_what_failed, say_where_to_look
from llm_decay.workflow.parts import first_parts, parts_of
from llm_decay.workflow.restoring import restore
from llm_decay.workflow.retirement import refuse_retired
from llm_decay.workflow.threads import MOST_THREADS, share_cores

P = ParamSpec("P")
T = TypeVar("T")

SCRIPTS = shlex.quote(os.path.relpath(WORKFLOW / "scripts"))
_SLOW_IMPORTS = "torch._dynamo,transformers.modeling_utils,transformers.models.auto.tokenization_auto"
_OUT_OF_DATE = CACHE / "recipe-changed"
# A report fails on a figure that is not drawn yet, and Snakemake does not tell a Snakefile that one is wanted.
_ONLY_REPORTS = "--report" in (word.partition("=")[0] for word in sys.argv) and "--report-after-run" not in sys.argv


def stop(message: str) -> NoReturn:
    """Snakemake would bury the message in a traceback."""
    print(f"Error: {message}", file=sys.stderr, flush=True)
    os._exit(1)


def _plainly(function: Callable[P, T]) -> Callable[P, T]:
    @wraps(function)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return function(*args, **kwargs)
        except (UserError, OSError) as error:
            stop(explain(error) or str(error))

    return guarded


class Graph:
    """Each part of the plan is made when a rule first asks for it, so a figure needs none of the studies' inputs."""

    @_plainly
    def __init__(
        self, overrides: Mapping[str, Any], forced: Iterable[str] = (), force_all: bool = False, workflow: Any = None
    ) -> None:
        follow_owner()
        os.environ.update(as_owner())
        self.config, self._has_gpus = load_config(overrides), uses_gpus()
        self._forced, self._force_all, self._workflow = set(map(str, forced)), force_all, workflow
        self._jobs: dict[Path, Job] = {}
        self._studies: dict[str, plan.StudyPlan] = {}
        self._asked: set[Path] = set()
        self._threads: dict[Path, int] = {}
        self._told: set[str] = set()
        self._setting_up: IO[str] | None = None
        self._is_driver_checked = False

    @cached_property
    def _currency(self) -> Currency:
        """Snakemake says what is forced only after it has read the Snakefile."""
        if given := self._workflow and self._workflow.dag_settings:
            self._forced.update(map(os.path.relpath, [*given.forcerun, *(given.targets if given.forcetargets else ())]))
            self._force_all |= given.forceall
        every_step = {path.stem for path in (WORKFLOW / "scripts").glob("*.py")}
        return Currency(frozenset(every_step if self._force_all else self._forced))

    def _add(self, jobs: Iterable[Job]) -> list[str]:
        added = list(jobs)
        self._jobs |= {job.receipt: job for job in walk(added) if job.receipt not in self._jobs}
        self._currency.want(added)
        costly = {job.step for job in self._jobs.values() if job.is_costly}
        if edited := {step for step in costly - self._told if not is_recorded(step)}:
            self._told |= edited
            print(
                f"The code of {', '.join(sorted(edited))} has an edit that {LOCK.name} does not record, so their jobs "
                "are run again. If it changes no result, say so first: ./run llm-decay recipes --same",
                file=sys.stderr,
            )
        if self._builds_environments and not self._setting_up and any(job.name for job in self._jobs.values()):
            self._setting_up = conda_lock()
        return [str(job.receipt) for job in added]

    @cached_property
    def _builds_environments(self) -> bool:
        """Whether Snakemake may do so, between its plan and `start`."""
        is_real = self._workflow and not (self._workflow.remote_exec or self._workflow.output_settings.dryrun)
        return bool(is_real and os.environ.get(ROUTE) == "conda" and LAUNCHER in os.environ)

    @_plainly
    def study_targets(self, study: str) -> list[str]:
        # All at once, as one study may need a checkpoint that another has finished with.
        named = self._workflow.dag_settings.targets if self._workflow and self._workflow.dag_settings else ()
        if new := [name for name in STUDIES if (name == study or name in named) and name not in self._studies]:
            self._restore(new)
            self._studies |= {name: plan.plan_study(self.config, name) for name in new}
            self._add(job for name in new for job in self._last_jobs(name))
        return self._add(self._last_jobs(study))

    def _restore(self, studies: list[str]) -> None:
        if not self.config.use_store or (self._workflow and self._workflow.remote_exec):
            return
        is_dry = bool(self._workflow and self._workflow.output_settings.dryrun)
        if count := sum(restore(self.config.scale, study, is_dry) for study in studies):
            print(f"{count} finished jobs came from {STORE}/. To start afresh, see docs/dvc.md.", file=sys.stderr)

    def _last_jobs(self, study: str) -> list[Job]:
        rows, count = self._studies[study].rows, self.config.parts
        if count and count < len(parts_of(rows, study)):
            return first_parts(rows, study, count)
        figures = [job for job in self._studies[study].figures if job.product.exists() or not _ONLY_REPORTS]
        return [self._studies[study].metrics, *figures]

    @cached_property
    def _published(self) -> list[Job]:
        return plan.plan_published_figures()

    @_plainly
    def published_figures(self) -> list[str]:
        return self._add(self._published)

    @_plainly
    def reanalyses(self) -> list[str]:
        return self._add(plan.plan_reanalyses(self.config))

    @_plainly
    def delegate_cost(self) -> list[str]:
        jobs = walk([plan.plan_study(self.config, "delegate").rows])
        return self._add(job for job in jobs if job.step == "delegate_estimate")

    @_plainly
    def profile_page(self) -> list[str]:
        return self._add([plan.plan_profile(self.config)])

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
            self.published_figures()
        else:
            for study in [study for study in STUDIES if study in receipt.parts] or PAPERS:
                self.study_targets(study)

    def of(self, pattern: str, answer: Callable[[Job], T]) -> Callable[[Any], T]:
        """A function of the wildcards, for the rule whose receipt has this pattern."""
        return lambda wildcards: _plainly(answer)(self.job(pattern.format(**wildcards)))

    def needs(self, pattern: str) -> Callable[[Any], list[Any]]:
        return self.of(pattern, lambda job: [path for paths in self._inputs(job).values() for path in paths])

    def reads(self, pattern: str, makers: Mapping[str, str]) -> Callable[[Any], dict[str, list[Any]]]:
        """Inputs by name. `makers` has the rules that may make each, and a plan must keep to them."""

        def named(job: Job) -> dict[str, list[Any]]:
            for key, given in job.each_input():
                if isinstance(given, Job) and not any(
                    fnmatch(given.step, rule) for rule in makers.get(key, "").split()
                ):
                    raise UserError(f"The plan gives {job.step} its `{key}` from {given.step}. Add that to its rule.")
            # Snakemake has a use of its own for some names, such as `items`.
            return {f"{key}_": paths for key, paths in self._inputs(job).items()}

        return self.of(pattern, named)

    def _inputs(self, job: Job) -> dict[str, list[Any]]:
        self._asked.add(job.receipt)
        is_current = self._currency.is_current
        for path in (job.receipt, job.product):
            # Nothing is newer than a file from the future, and Snakemake fails a job that reads one.
            if path.is_file() and path.stat().st_mtime > time.time():
                os.utime(path, (time.time() - 60,) * 2)
        inputs: dict[str, list[Any]] = {}
        for key, earlier in job.each_input():
            if isinstance(earlier, Job) and is_current(earlier):
                inputs.setdefault(key, []).append(ancient(str(earlier.receipt)))
            elif isinstance(earlier, Job) and not is_current(job):
                inputs.setdefault(key, []).append(str(earlier.receipt))
        if not is_current(job):
            if job.gpus:
                self._check_driver()
            inputs["after"] = [str(earlier.receipt) for earlier in job.after if not is_current(earlier)]
            inputs["recipe_changed"] = [self._out_of_date] if job.receipt.exists() or job.product.is_file() else []
        return inputs

    def _check_driver(self) -> None:
        """While Snakemake plans, as it builds the CUDA environment before `start`."""
        if self._has_gpus and self._workflow and not self._is_driver_checked:
            self._is_driver_checked = True
            if self._workflow.executor_plugin and self._workflow.local_exec and not self._workflow.dryrun:
                require_driver()

    @cached_property
    def _out_of_date(self) -> str:
        CACHE.mkdir(exist_ok=True)
        # New content too, or Snakemake's checksums would excuse the new time.
        _OUT_OF_DATE.write_text(str(time.time_ns()))
        return str(_OUT_OF_DATE)

    def script(self, wildcards: Any, output: Any) -> str:
        return f"{SCRIPTS}/{self.job(output.receipt).step}.py"

    def options(self, wildcards: Any, output: Any) -> str:
        job = self.job(output.receipt)
        # A cluster's job cannot know whether it was forced.
        is_forced = self._currency.is_forced(job) or (self._workflow and self._workflow.remote_exec)
        return job.options() + ("" if is_forced else " --reuse")

    def model_python(self, pattern: str, python: str) -> Callable[[Any], str]:
        """The start of the command of a job in the models' environment."""

        def start(job: Job) -> str:
            is_on_this_cpu = not (self._has_gpus or (self._workflow and self._workflow.remote_exec))
            if is_on_this_cpu and job.gpus and "transformers" in code_of(job.step):
                return f"{python} -m llm_decay.workflow.forkserver {_SLOW_IMPORTS}"
            return f"{python} -m llm_decay.workflow.gpus {job.gpus}"

        return self.of(pattern, lambda job: _with_engines(job) + start(job))

    def gpus(self, pattern: str) -> Callable[[Any], int]:
        return self.of(pattern, lambda job: job.gpus if self._has_gpus else 0)

    def threads(self, pattern: str, cores: int) -> Callable[[Any], int]:
        def share(job: Job) -> int:
            if self._has_gpus or USE_GPUS in os.environ or self._currency.is_current(job):
                return MOST_THREADS
            if job.receipt not in self._threads:
                due = [other for other in self._jobs.values() if not self._currency.is_current(other)]
                self._threads |= share_cores(due, cores, self.config)
            return self._threads[job.receipt]

        return self.of(pattern, share)

    @_plainly
    def start(self) -> None:
        if self._workflow:
            outputs = (Path(file) for job in self._workflow.dag.needrun_jobs() for file in job.output)
            refuse_retired((self._jobs[path] for path in outputs if path in self._jobs), self.config)
        CACHE.mkdir(exist_ok=True)
        FAILED.unlink(missing_ok=True)
        if self._setting_up:
            for prefix in Path(self._workflow.persistence.conda_env_path).glob("*_/"):
                share_files(prefix)
            self._setting_up.close()
        if self._workflow and self._workflow.local_exec:
            # Snakemake's limit on jobs a second starts a timer with each job, and none ever stops. Each has all
            # waiting jobs worked out again, which took a third of the default run. No option switches it off.
            self._workflow.scheduler.job_rate_limiter = None

    def report_failure(self) -> None:
        say_what_failed()

    def _is_changed(self, study: str) -> bool:
        """Whether the scale alone would give other results."""
        with suppress(UserError):
            plain = plan.plan_study(load_config({"scale": self.config.scale}), study)
            return plain.rows.recipe != self._studies[study].rows.recipe
        return True

    def report_success(self) -> None:
        if self._workflow and not (self._workflow.dag_settings.until or self._workflow.dag_settings.omit_from):
            targets = (file for job in self._workflow.dag.targetjobs for file in job.output or job.input)
            if unbuilt := [file for file in targets if not Path(file).exists()]:
                stop(f"Snakemake ended without making {unbuilt[0]}. Finished work is kept. Run the command again.")
        if self.config.profile:
            return
        made = {receipt for receipt in self._asked if receipt.exists()}
        changed = {
            study: self._is_changed(study) for study, one in self._studies.items() if one.metrics.receipt in made
        }
        versioning.note_finished(self.config.scale, changed, self._workflow and self._workflow.config_settings)
        say_where_to_look([self._jobs[receipt] for receipt in sorted(made)])


def _with_engines(job: Job) -> str:
    """The start of a command that installs the servers that a job starts, and says where they are."""
    source = shlex.quote(os.path.relpath(WORKFLOW / "src"))
    steps = [
        f"PYTHONPATH={source} python -m llm_decay.workflow.environments {ENGINES[engine].environment} &&"
        for engine in sorted(engines_of(job))
    ]
    return " ".join([*steps, f"{INSTALLED_IN}={shlex.quote(str(prefix_of('')))} "]) if steps else ""


def summary_of(job: Job) -> str:
    """A figure's caption: the docstring of the module that draws it."""
    source = module_file(job.loads[0])
    return (ast.get_docstring(ast.parse(source.read_bytes())) or "") if source else ""


def python_in(environment: str) -> str:
    """The start of a command that runs Python with this library, in the rule's environment."""
    variables = f"PYTHONPATH={shlex.quote(os.path.relpath(WORKFLOW / 'src'))} PYTHONNOUSERSITE=1 {FAILURES}={FAILED}"
    if environment == "analysis" and LAUNCHER in os.environ:
        return f"{variables} {shlex.quote(os.environ[LAUNCHER])}"
    if os.environ.get(ROUTE) == "venv":
        # Built when a job first needs it, as conda's are: a figure never installs torch.
        return f"{variables} python -m llm_decay.workflow.environments {environment} python"
    return f"{variables} python"
