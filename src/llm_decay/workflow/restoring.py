"""Puts what store/ has of a study back into results/, so that a run carries on from there."""

import atexit
import fcntl
import os
import shutil
import tempfile
from collections import defaultdict
from contextlib import suppress
from functools import cache
from pathlib import Path

from filelock import FileLock

from llm_decay.core.files import replace_folder, write_file
from llm_decay.core.hashing import RECEIPT
from llm_decay.core.layout import CACHE, RESULTS
from llm_decay.core.left_behind import MARK, is_from_store, left_behind
from llm_decay.core.receipt import read_receipt
from llm_decay.core.store import Store
from llm_decay.models.exchange import import_replies
from llm_decay.studies import named


def restore(scale: str, study: str, for_a_plan: bool = False) -> int:
    """Returns how many jobs came back. Whatever was made here is left alone.

    For a plan alone they go again when this process ends, as `dvc pull` stops at files that it does not know.
    They stay if another process has come to count on them.
    """
    CACHE.mkdir(exist_ok=True)
    with FileLock(CACHE / "restoring.lock"):
        return _restore(scale, study, for_a_plan, _share(CACHE.absolute() / "restored.lock"))


@cache
def _share(lock: Path) -> int:
    """Every process that counts on restored jobs holds this lock until it ends."""
    descriptor = os.open(lock, os.O_CREAT | os.O_RDWR, 0o666)
    fcntl.flock(descriptor, fcntl.LOCK_SH)
    return descriptor


def _remove_unless_shared(job: Path, lock: int) -> None:
    with suppress(BlockingIOError):
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        shutil.rmtree(job, ignore_errors=True)


def _restore(scale: str, study: str, for_a_plan: bool, lock: int) -> int:
    folders = [f"{RESULTS}/{scale}/{one.name}/" for one in (named(study), *named(study).builds_on)]
    store, restored = Store(), 0
    for run, files in store.runs.items():
        paths = [Path(path) for path in files if path.startswith(tuple(folders))]
        jobs = {path.parent for path in paths if path.name == MARK}
        files_of_job = defaultdict(list)
        for path in paths:
            if job := next((folder for folder in path.parents if folder in jobs), None):
                files_of_job[job].append(path)
            elif not for_a_plan:
                import_replies(path.parent, path.name, store.read(run, str(path)))
        for job, own in files_of_job.items():
            # Snakemake deletes the receipt of a job that it starts, and that job may have been killed.
            if not job.exists() or (is_from_store(job) and not (job / RECEIPT).exists()):
                if for_a_plan and not job.exists():
                    atexit.register(_remove_unless_shared, job.absolute(), lock)
                _put({path.relative_to(job): store.read(run, str(path)) for path in own}, job)
                restored += 1
            # A source may have been opened since.
            for name in (name for name in left_behind(job) if job / name in own):
                if content := store.find(str(job / name), read_receipt(job / RECEIPT).outputs.get(name, "")):
                    write_file(content, job / name)
    return restored


def _put(files: dict[Path, bytes], folder: Path) -> None:
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        for name, content in files.items():
            (file := Path(scratch, "job", name)).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        replace_folder(Path(scratch, "job"), folder)
