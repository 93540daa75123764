"""Chooses what of a study's jobs goes into store/, and says of each other file how a clone can get it."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from llm_decay.audit.manifest import Output
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import RECEIPT, hash_file, md5
from llm_decay.core.jobs import Job, walk
from llm_decay.core.left_behind import MARK, left_behind
from llm_decay.core.receipt import Receipt
from llm_decay.core.store import LARGEST_FILE, NoRoom, compress
from llm_decay.models.exchange import export_replies, recipe_of
from llm_decay.models.store import FILE
from llm_decay.workflow.currency import Currency
from llm_decay.workflow.sharing import Sharing, is_table

_TOO_LARGE = f"it is over {LARGEST_FILE // 10**6} MB"
# In bytes. Compressing a larger file takes long, and is in vain unless it is text.
_HOPELESS = {".jsonl": 200_000_000, ".csv": 200_000_000}


@dataclass
class Packing:
    sharing: Sharing
    # By path, compressed. It starts with what the run has in store/.
    files: dict[str, bytes]
    # Why each of the other outputs is not among them.
    left_out: dict[str, str] = field(default_factory=dict)
    finished: dict[Path, Job] = field(default_factory=dict)

    def add(self, rows: Job, currency: Currency) -> None:
        """Every finished job before `rows`, and the replies so far of those that are not."""
        for job in (job for job in walk([rows]) if job.is_costly):
            if withheld := self.sharing.why_withheld(job):
                self._drop_texts(job)
            else:
                self._add_replies(job)
            if job.recorded and currency.is_finished(job) and job.receipt not in self.finished:
                self._add_job(job, job.recorded, withheld)

    def _drop_texts(self, job: Job) -> None:
        """They were stored while their sources allowed it."""
        for path in [Path(path) for path in self.files if path.startswith((f"{job.folder}/", f"{job.keep}/"))]:
            is_own = path.is_relative_to(job.folder) or recipe_of(path.name) == job.recipe
            if is_own and path.name not in (RECEIPT, MARK) and not is_table(path.name):
                del self.files[str(path)]

    def _add_replies(self, job: Job) -> None:
        if job.keep:
            for folder in (file.parent for file in sorted(job.keep.rglob(FILE))):
                for name, content in export_replies(folder, job.recipe).items():
                    self._fits(folder / name, content)

    def _fits(self, path: Path, content: bytes) -> bool:
        if len(packed := compress(content)) <= LARGEST_FILE:
            self.files[str(path)] = packed
        return len(packed) <= LARGEST_FILE

    def _add_job(self, job: Job, receipt: Receipt, withheld: str | None) -> None:
        absent = left_behind(job.folder)
        for name, sha256 in receipt.outputs.items():
            file, why = job.folder / name, None if is_table(name) else withheld
            if name in absent:
                why = why or "it stayed on the machine that made it"
            elif hash_file(file) != sha256:
                raise UserError(f"{file} is not what its step wrote. Move its folder away, and run the job again.")
            elif not why:
                is_small = file.stat().st_size <= _HOPELESS.get(file.suffix, 4 * LARGEST_FILE)
                why = None if is_small and self._fits(file, file.read_bytes()) else _TOO_LARGE
            if why and is_table(name):
                raise NoRoom(f"{file} cannot be stored, as {why}. Split the job, or use ./run backup URL.")
            if why:
                self.left_out[str(file)] = why
                self.files.pop(str(file), None)
                absent[name] = absent.get(name) or md5(file)
        self._fits(job.receipt, job.receipt.read_bytes())
        self._fits(job.folder / MARK, json.dumps(absent, sort_keys=True).encode())
        self.finished[job.receipt] = job

    def outputs(self, last: list[Job]) -> dict[str, Output]:
        """Those of these jobs, and of all that went into them."""
        jobs = [job for job in walk(last) if job.receipt in self.finished and job.recorded]
        files = [(job, str(job.folder / name)) for job in jobs if job.recorded for name in job.recorded.outputs]
        return {path: self._output(job, self.left_out.get(path)) for job, path in sorted(files, key=lambda one: one[1])}

    def _output(self, job: Job, why: str | None) -> Output:
        if why is None:
            return Output(get="pull")
        again = self._to_make(job)
        if obstacle := self.sharing.why_not_again(again):
            return Output(get="neither", why=f"{why}, and {obstacle}")
        return Output(get="remake", why=why, seconds=round(sum(one.recorded.work for one in again if one.recorded), 1))

    def _to_make(self, job: Job) -> list[Job]:
        """It, and the jobs before it that a clone would have to run first."""
        found = {job.receipt: job}
        for earlier in (earlier for earlier in job.upstream() if earlier.is_costly):
            if not earlier.recorded or any(
                str(earlier.folder / name) in self.left_out for name in earlier.recorded.outputs
            ):
                found |= {one.receipt: one for one in self._to_make(earlier)}
        return list(found.values())
