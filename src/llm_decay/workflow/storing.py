"""Keeps a run beyond its machine: its finished jobs in store/, and its finished parts in evidence/."""

import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from llm_decay.audit.claims import Claim
from llm_decay.audit.manifest import Progress
from llm_decay.audit.publishing import Stored, check_name, publish_rerun
from llm_decay.core.errors import UserError
from llm_decay.core.jobs import Job
from llm_decay.core.layout import EVIDENCE, RESULTS
from llm_decay.core.step import Destination, run_step
from llm_decay.core.store import Store
from llm_decay.studies import named
from llm_decay.workflow.config import Config
from llm_decay.workflow.currency import Currency
from llm_decay.workflow.packing import Packing
from llm_decay.workflow.parts import first_parts, parts_of
from llm_decay.workflow.plan import plan_study
from llm_decay.workflow.restoring import restore
from llm_decay.workflow.rows import gather
from llm_decay.workflow.sharing import Sharing


@dataclass(frozen=True)
class Kept:
    """What `store_run` did."""

    progress: dict[str, Progress | None]
    jobs: int
    stored_bytes: int
    # Why each other file was left out, by path.
    left_out: dict[str, str]


def is_finished(config: Config, study: str) -> bool:
    """Whether results/ has the rows that this very config gives."""
    return Currency().is_finished(plan_study(config, study).rows)


def store_run(
    name: str,
    config: Config,
    studies: Sequence[str],
    claims: list[Claim],
    replace: bool = False,
    at_any_rate: bool = True,
) -> Kept:
    """A part that finished before an earlier one is stored, and is published once its turn has come.

    With `at_any_rate`, new jobs are stored even where the evidence is refused.
    """
    check_name(name)
    for study in studies if config.use_store else ():
        restore(config.scale, study)
    store, currency, target = Store(), Currency(), EVIDENCE / name
    earlier = {} if replace else {path: store.compressed(name, path) for path in store.runs.get(name, {})}
    packing, stored = Packing(Sharing(config), dict(earlier)), {}
    with ExitStack() as cleanup:
        for study in studies:
            packing.add(rows := plan_study(config, study).rows, currency)
            parts = parts_of(rows, study)
            if done := len(list(takewhile(lambda jobs: all(map(currency.is_finished, jobs)), parts.values()))):
                jobs = first_parts(rows, study, done)
                folder = rows.folder if currency.is_finished(rows) else _gathered(rows, jobs, cleanup)
                stored[study] = Stored(
                    folder,
                    packing.outputs(jobs),
                    Progress(parts=[*parts, *named(study).unplanned(config)], finished=done),
                )
        if (packing.files == earlier and not packing.finished) or (target.exists() and not stored):
            raise UserError(
                f"{RESULTS / config.scale} has no finished {'part' if target.exists() else 'work'} of this config. "
                "Give the run's own --scale, --study, --configfile and --config."
            )
        store.require_room(name, packing.files)
        if stored:
            try:
                publish_rerun(target, RESULTS / config.scale, list(stored), claims, replace, stored)
            except UserError as error:
                if replace or not at_any_rate:
                    raise
                store.write(name, {path: earlier.get(path, new) for path, new in packing.files.items()})
                raise UserError(
                    f"The finished jobs are in {store.folder}/, but nothing was published. {error}"
                ) from error
    store.write(name, packing.files)
    progress = {study: stored[study].progress if study in stored else None for study in studies}
    return Kept(progress, len(packing.finished), sum(map(len, packing.files.values())), packing.left_out)


def _gathered(rows: Job, jobs: list[Job], cleanup: ExitStack) -> Path:
    """Apart from the study's own rows/, where they would pass for the whole."""
    some = replace(rows, place=rows.place.with_name("finished-rows"), inputs={"part": jobs})
    cleanup.callback(shutil.rmtree, some.folder, ignore_errors=True)
    arguments = {"part": [job.folder for job in jobs], "settings": some.settings}
    run_step(some.step, gather, arguments, Destination(some.folder, some.receipt, some.recipe))
    return some.folder
