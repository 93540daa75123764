"""Runs a profile's jobs in this process, by the same plan, scripts and receipts as Snakemake.

    python -m llm_decay.workflow.one_process CONFIGFILE

Its jobs are small and many. Starting Python and importing the libraries for each took longer than the jobs did.
"""

import gc
import io
import os
import shlex
import sys
from contextlib import redirect_stdout
from graphlib import TopologicalSorter
from pathlib import Path

from llm_decay.core.errors import UserError, explain
from llm_decay.core.jobs import Job
from llm_decay.core.layout import CACHE, RESULTS, WORKFLOW
from llm_decay.core.logs import FAILURES, QUIET
from llm_decay.core.processes import follow_owner
from llm_decay.models.engines import ENGINES, INSTALLED_IN
from llm_decay.workflow.config import load_config, read_mapping
from llm_decay.workflow.currency import Currency
from llm_decay.workflow.driver import require_driver
from llm_decay.workflow.due import due_jobs, engines_of
from llm_decay.workflow.environments import ensure, prefix_of, uses_gpus
from llm_decay.workflow.forkserver import run_here
from llm_decay.workflow.gpus import reserved
from llm_decay.workflow.messages import FAILED, say_what_failed
from llm_decay.workflow.plan import plan_profile
from llm_decay.workflow.retirement import refuse_retired
from llm_decay.workflow.threads import MOST_THREADS


def in_order(due: list[Job]) -> list[Job]:
    """Downloads, then each model's job as early as it can be: a server wants the GPU before any scorer has had it."""
    known = {job.receipt: job for job in due}
    earlier = {job.receipt: {one.receipt for one in [*job.upstream(), *job.after]} & known.keys() for job in due}
    (sorter := TopologicalSorter(earlier)).prepare()
    ready: list[Job] = []
    ordered = []
    while sorter.is_active():
        ready += [known[receipt] for receipt in sorter.get_ready()]
        ready.sort(key=lambda job: (job.step != "fetch", bool(job.gpus), not job.keep, str(job.receipt)))
        ordered.append(ready.pop(0))
        sorter.done(ordered[-1].receipt)
    return ordered


def _log_of(job: Job, scale: Path) -> Path:
    place = Path("fetch") if job.step == "fetch" else Path(scale.name, job.step)
    return Path("logs", place, f"{job.product.name}-{job.recipe}.log" if not job.name else f"{job.folder.name}.log")


def _succeeds(job: Job, log: Path) -> bool:
    command = [str(WORKFLOW / "scripts" / f"{job.step}.py"), *shlex.split(job.options()), "--reuse", f"--log={log}"]
    # Collecting takes a tenth of the time of the imports. Only a job that runs a model makes enough garbage for it.
    (gc.enable if "weights" in job.inputs else gc.disable)()
    try:
        # The log keeps what it prints.
        with redirect_stdout(io.StringIO()):
            run_here(command)
    except SystemExit as end:
        return not end.code
    finally:
        # The next script freezes all that is alive, which would keep this one's model for good.
        if job.gpus:
            gc.collect()
    return True


def run_jobs(configfile: Path) -> bool:
    config = load_config(read_mapping(configfile))
    jobs = in_order(due_jobs([report := plan_profile(config)], Currency()))
    refuse_retired(jobs, config)
    if uses_gpus() and any(job.gpus for job in jobs):
        require_driver()
    for engine in {engine for job in jobs for engine in engines_of(job)}:
        ensure(ENGINES[engine].environment)
    CACHE.mkdir(exist_ok=True)
    FAILED.unlink(missing_ok=True)
    os.environ |= {FAILURES: str(FAILED), QUIET: "1", INSTALLED_IN: str(prefix_of(""))}
    os.environ.setdefault("OMP_NUM_THREADS", str(min(len(os.sched_getaffinity(0)), MOST_THREADS)))
    # In milliseconds. Idle threads would otherwise spin for 200 after each product, while Python works alone.
    os.environ.setdefault("KMP_BLOCKTIME", "1")
    with reserved(max((job.gpus for job in jobs), default=0) * uses_gpus()) as devices:
        if devices:
            os.environ["CUDA_VISIBLE_DEVICES"] = ",".join(devices)
        for number, job in enumerate(jobs, start=1):
            if job.gpus or job.keep or job.step == "fetch":
                print(f"[{number} of {len(jobs)} jobs] {job.step} {job.name}", file=sys.stderr, flush=True)
            if not _succeeds(job, _log_of(job, report.folder.parent.relative_to(RESULTS))):
                say_what_failed()
                return False
    return True


def main(configfile: str) -> None:
    follow_owner()
    gc.disable()
    try:
        is_done = run_jobs(Path(configfile))
    except (UserError, OSError) as error:
        sys.exit(f"Error: {explain(error) or error}")
    # Taking torch's modules apart would cost a second.
    sys.stderr.flush()
    os._exit(0 if is_done else 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
