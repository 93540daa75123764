"""Whether a job is current follows from its recipe and its receipt, never from file times."""

from collections.abc import Iterable
from pathlib import Path

from llm_decay.core.hashing import hash_file
from llm_decay.core.jobs import Job
from llm_decay.core.left_behind import is_from_store, left_behind


class Currency:
    """Decides which jobs are up to date. The `forced` ones, by their step or by a file of theirs, never are."""

    def __init__(self, forced: frozenset[str] = frozenset()) -> None:
        self._forced = forced
        self._known: dict[Path, bool] = {}
        # Finished jobs that must run again, for a file that was left behind.
        self._needed: set[Path] = set()

    def is_current(self, job: Job) -> bool:
        return self.is_finished(job) and job.receipt not in self._needed

    def is_finished(self, job: Job) -> bool:
        if job.receipt not in self._known:
            self._known[job.receipt] = self._decide(job)
        return self._known[job.receipt]

    def is_forced(self, job: Job) -> bool:
        return not self._forced.isdisjoint({job.step, str(job.receipt), str(job.product)})

    def want(self, targets: Iterable[Job]) -> None:
        """Find what the jobs that are due would lack. `rows` reads only tables, and none of those is left behind."""
        waiting, seen = list(targets), set()
        while waiting:
            if (job := waiting.pop()).receipt in seen or self.is_current(job):
                continue
            seen.add(job.receipt)
            if job.step != "rows":
                self._needed |= {earlier.receipt for earlier in job.upstream() if left_behind(earlier.folder)}
            waiting += [*job.upstream(), *job.after]

    def _decide(self, job: Job) -> bool:
        receipt = job.recorded
        if self.is_forced(job) or receipt is None or receipt.recipe != job.recipe:
            return False
        if not all((job.folder / name).is_file() for name in receipt.outputs.keys() - left_behind(job.folder)):
            return False
        # Checkpoints are too large to hash here. The steps that read them do.
        if job.name is None and any(hash_file(job.folder / name) != sha256 for name, sha256 in receipt.outputs.items()):
            return False
        used = {given.recipe: given.sha256 for inputs in receipt.inputs.values() for given in inputs}
        for earlier in job.upstream():
            # An input that is gone, as sources are in a clone, does not make its results any less valid.
            if earlier.step == "fetch" or (earlier.recorded is None and not self.is_forced(earlier)):
                continue
            if not self.is_finished(earlier):
                return False
            made = earlier.recorded.outputs if earlier.recorded and not earlier.main else None
            if made is not None and made != used.get(earlier.recipe) and not is_from_store(job.folder):
                return False
        return True
