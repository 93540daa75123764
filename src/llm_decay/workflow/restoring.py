"""Puts what store/ has of a study back into results/, so that a run carries on from there."""

import tempfile
from collections import defaultdict
from pathlib import Path

from llm_decay.core.files import replace_folder
from llm_decay.core.hashing import RECEIPT
from llm_decay.core.layout import CACHE, RESULTS
from llm_decay.core.left_behind import MARK, is_from_store
from llm_decay.core.store import Store
from llm_decay.models.exchange import import_replies
from llm_decay.studies import named


def restore(scale: str, study: str) -> int:
    """Returns how many jobs came back. Whatever was made here is left alone."""
    folders = [f"{RESULTS}/{scale}/{one.name}/" for one in (named(study), *named(study).builds_on)]
    store, restored = Store(), 0
    for run, files in store.runs.items():
        paths = [Path(path) for path in files if path.startswith(tuple(folders))]
        jobs = {path.parent for path in paths if path.name == MARK}
        files_of_job = defaultdict(list)
        for path in paths:
            if job := next((folder for folder in path.parents if folder in jobs), None):
                files_of_job[job].append(path)
            else:
                import_replies(path.parent, path.name, store.read(run, str(path)))
        for job, own in files_of_job.items():
            # Snakemake deletes the receipt of a job that it starts, and that job may have been killed.
            if not job.exists() or (is_from_store(job) and not (job / RECEIPT).exists()):
                _put({path.relative_to(job): store.read(run, str(path)) for path in own}, job)
                restored += 1
    return restored


def _put(files: dict[Path, bytes], folder: Path) -> None:
    CACHE.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        for name, content in files.items():
            (file := Path(scratch, "job", name)).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        replace_folder(Path(scratch, "job"), folder)
