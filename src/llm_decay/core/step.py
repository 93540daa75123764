"""Runs one step: checks its inputs, keeps its state across a kill, and puts its outputs in place at one stroke."""

import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import BaseModel

from llm_decay.core import surroundings
from llm_decay.core.errors import UserError
from llm_decay.core.files import recover, replace_file, replace_folder
from llm_decay.core.hashing import RECEIPT, files_of, hash_file, hash_files, hash_value
from llm_decay.core.layout import CACHE
from llm_decay.core.left_behind import left_behind
from llm_decay.core.receipt import Input, Receipt, read_receipt
from llm_decay.core.settings import FOR_RECIPE


@dataclass
class Step:
    """What a step's function is given, besides its inputs and settings."""

    # An empty folder for the outputs.
    out: Path
    # A folder that survives a kill, and is deleted when the step has finished.
    resume: Path
    # A folder that outlives the recipe, for replies that a larger run can reuse.
    keep: Path
    facts: dict[str, Any] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)
    # None where it is run by hand.
    recipe: str | None = None

    @classmethod
    def within(cls, folder: Path, keep: Path | None = None) -> "Step":
        step = cls(out=folder / "out", resume=folder / "resume", keep=keep or folder / "keep")
        shutil.rmtree(step.out, ignore_errors=True)
        step.out.mkdir(parents=True)
        step.resume.mkdir(exist_ok=True)
        return step


@dataclass(frozen=True)
class Destination:
    folder: Path
    receipt: Path
    recipe: str | None = None
    keep: Path | None = None
    # Whether results of the same recipe and inputs are kept, even where their receipt was taken away.
    reuse: bool = False

    @property
    def is_own_folder(self) -> bool:
        """Whether the workflow gave the job the folder for itself, so that all else in it is of an earlier recipe."""
        return bool(self.recipe) and self.receipt == self.folder / RECEIPT


def run_step(name: str, function: Callable[..., None], arguments: dict[str, Any], to: Destination) -> None:
    """Call `function(**arguments, step=...)`. Paths among the arguments are its inputs."""
    started, clock = datetime.now(UTC), time.monotonic()
    given = arguments.get("settings")
    settings, shaping = (
        given.model_dump(mode="json", context=context) if isinstance(given, BaseModel) else {}
        for context in (None, FOR_RECIPE)
    )
    sources: dict[str, str] = {}
    inputs = {
        key: [_checked_input(path, sources, name == "rows") for path in (value if isinstance(value, list) else [value])]
        for key, value in arguments.items()
        if isinstance(value, Path | list)
    }
    contents = {key: [given.sha256 for given in listed] for key, listed in inputs.items()}
    work = CACHE / "work" / f"{name}-{hash_value([to.recipe, str(to.receipt), shaping, contents])[:16]}"
    lock, waited = _lock(work)
    try:
        if _was_finished(work, to, to.reuse or waited):
            return
        step = replace(Step.within(work, to.keep), recipe=to.recipe)
        function(**arguments, step=step)
        commit, uncommitted_changes = surroundings.checkout_state()
        receipt = Receipt(
            step=name,
            recipe=to.recipe,
            settings=settings,
            inputs=inputs,
            sources=sources | step.sources,
            folder=surroundings.portable(to.folder),
            outputs=hash_files(step.out),
            facts=step.facts,
            libraries=surroundings.libraries_in_use(),
            commit=commit,
            uncommitted_changes=uncommitted_changes,
            hardware=surroundings.hardware(),
            started=started.isoformat(timespec="seconds"),
            seconds=round(time.monotonic() - clock, 1),
            peak_memory_mb=surroundings.peak_memory_mb(),
        )
        (work / RECEIPT).write_text(receipt.model_dump_json(indent=1) + "\n", encoding="utf-8")
        replace_file(work / RECEIPT, _spare_receipt(work))
        _publish(work, to)
    finally:
        lock.release()


def _spare_receipt(work: Path) -> Path:
    """Snakemake deletes a job's receipt before it starts the job, and again if it takes the job to have failed."""
    return work.with_suffix(".json")


def _was_finished(work: Path, to: Destination, reuse: bool) -> bool:
    """If an earlier attempt did the work, only what it left undone is done now."""
    if not _spare_receipt(work).exists():
        return False
    outputs = read_receipt(_spare_receipt(work)).outputs

    def holds_outputs(folder: Path) -> bool:
        found = files_of(folder) if to.is_own_folder else {name: folder / name for name in outputs}
        return {name: file.is_file() and hash_file(file) for name, file in found.items()} == outputs

    recover(to.folder)
    is_interrupted = (work / RECEIPT).exists()
    if is_interrupted and holds_outputs(work / "out"):
        _publish(work, to)
    elif (reuse or is_interrupted) and holds_outputs(to.folder):
        replace_file(_spare_receipt(work), to.receipt)
        shutil.rmtree(work, ignore_errors=True)
    else:
        return False
    return True


def _publish(work: Path, to: Destination) -> None:
    if to.is_own_folder:
        shutil.copyfile(_spare_receipt(work), work / "out" / RECEIPT)
        replace_folder(work / "out", to.folder)
    else:
        to.receipt.unlink(missing_ok=True)
        for name, file in files_of(work / "out").items():
            replace_file(file, to.folder / name)
        replace_file(_spare_receipt(work), to.receipt)
    shutil.rmtree(work)


def _checked_input(path: Path, sources: dict[str, str], only_tables: bool = False) -> Input:
    """Also adds to `sources` those that lie behind this input."""
    if not path.exists():
        raise UserError(f"The input {path} does not exist. Run the step that makes it.")
    hashes, recipe = hash_files(path), None
    if (path / RECEIPT).is_file():
        made = read_receipt(path / RECEIPT)
        recipe = made.recipe
        sources |= made.sources
        if (absent := left_behind(path)) and not only_tables:
            raise UserError(f"{path / min(absent)} is not in store/. Run the workflow, which makes it again.")
        hashes |= {name: sha256 for name, sha256 in made.outputs.items() if name in absent}
        if changed := sorted({name for name, _ in hashes.items() ^ made.outputs.items()}):
            raise UserError(
                f"{path / changed[0]} is not what its step wrote. If you added or changed that file, undo that. "
                f"Otherwise move {path} out of the way, and the same command makes it again."
            )
    return Input(path=surroundings.portable(path), recipe=recipe, sha256=hashes)


def _lock(work: Path) -> tuple[FileLock, bool]:
    """A job can outlive the Snakemake that started it. The next run must wait for it, not share its folder."""
    work.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(work.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print("Waiting for another process that is running the same step.")
        lock.acquire()
        return lock, True
    return lock, False
