"""Runs one step: checks its inputs, keeps its state across a kill, and publishes by rename, receipt last."""

import os
import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import BaseModel

from llm_decay.errors import UserError
from llm_decay.layout import CACHE
from llm_decay.provenance import surroundings
from llm_decay.provenance.hashing import RECEIPT, files_of, hash_files, hash_value
from llm_decay.provenance.receipt import Input, Receipt, read_receipt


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


def run_step(name: str, function: Callable[..., None], arguments: dict[str, Any], to: Destination) -> None:
    """Call `function(**arguments, step=...)`. Paths among the arguments are its inputs."""
    started, clock = datetime.now(UTC), time.monotonic()
    given = arguments.get("settings")
    settings = given.model_dump(mode="json") if isinstance(given, BaseModel) else {}
    sources: dict[str, str] = {}
    inputs = {
        key: [_checked_input(path, sources) for path in (value if isinstance(value, list) else [value])]
        for key, value in arguments.items()
        if isinstance(value, Path | list)
    }
    contents = {key: [given.sha256 for given in listed] for key, listed in inputs.items()}
    work = CACHE / "work" / f"{name}-{hash_value([to.recipe, str(to.receipt), settings, contents])[:16]}"
    lock, waited = _lock(work)
    try:
        if waited and to.receipt.exists() and read_receipt(to.receipt).recipe == to.recipe:
            return
        step = Step.within(work, to.keep)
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
        _publish(step.out, receipt, to)
        shutil.rmtree(work)
    finally:
        lock.release()


def _checked_input(path: Path, sources: dict[str, str]) -> Input:
    """Also adds to `sources` those that lie behind this input."""
    if not path.exists():
        raise UserError(f"The input {path} does not exist. Run the step that makes it, or `./run dvc pull`.")
    hashes, recipe = hash_files(path), None
    if (path / RECEIPT).is_file():
        made = read_receipt(path / RECEIPT)
        recipe = made.recipe
        sources |= made.sources
        if changed := sorted({name for name, _ in hashes.items() ^ made.outputs.items()}):
            raise UserError(
                f"{path / changed[0]} is not what its step wrote. Restore it with `./run dvc checkout --force`, "
                f"or delete {path} to make it again."
            )
    return Input(path=surroundings.portable(path), recipe=recipe, sha256=hashes)


def _lock(work: Path) -> tuple[FileLock, bool]:
    """A job can outlive the Snakemake that started it. The next run must wait for it, not share its folder."""
    work.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(work.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print("Waiting for another process that is running the same step.", file=sys.stderr)
        lock.acquire()
        return lock, True
    return lock, False


def _publish(staged: Path, receipt: Receipt, to: Destination) -> None:
    to.receipt.unlink(missing_ok=True)
    if to.recipe and to.receipt.parent == to.folder and to.folder.exists():
        # The workflow gave the job this folder for itself, so anything in it is left from an earlier recipe.
        for file in files_of(to.folder).values():
            file.unlink()
    for name, file in files_of(staged).items():
        move_into_place(file, to.folder / name)
    (staged / RECEIPT).write_text(receipt.model_dump_json(indent=1) + "\n", encoding="utf-8")
    move_into_place(staged / RECEIPT, to.receipt)


def move_into_place(file: Path, target: Path) -> None:
    """The last move is a rename within one folder, so it is atomic even where `target` is on another disk."""
    target.parent.mkdir(parents=True, exist_ok=True)
    arriving = target.with_name(f".{target.name}.arriving")
    shutil.move(file, arriving)
    with arriving.open("rb") as written:
        os.fsync(written.fileno())
    arriving.replace(target)
