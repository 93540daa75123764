"""The parts from which a domain builds its approximation of the authors' score."""

import math
from collections.abc import Iterable
from statistics import fmean

from rapidfuzz.distance import Indel

from llm_decay.documents.matching import MOVED, Change


def average(*values: float) -> float:
    return fmean(values)


def root_average(*values: float) -> float:
    return math.sqrt(fmean(values))


def _likeness(old: str | None, new: str | None) -> float:
    if old == new or old is None or new is None:
        return float(old == new)
    try:
        low, high = sorted((float(old), float(new)), key=abs)
    except ValueError:
        return float(Indel.normalized_similarity(old[:5000], new[:5000]))
    return max(low / high, 0) if high and math.isfinite(low * high) else 0


def _mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [1])


class Shares:
    """Each method takes kinds of record, separated by commas; by default all. What a document lacks scores 1."""

    def __init__(self, changes: list[Change]) -> None:
        self._changes = changes

    def _of(self, kinds: str) -> list[Change]:
        wanted = kinds.split(", ")
        return [change for change in self._changes if not kinds or change.record.kind in wanted]

    def coverage(self, kinds: str = "") -> float:
        """The records that both versions have, out of those that either has."""
        return _mean(bool(change.before and change.after) for change in self._of(kinds))

    def recall(self, kinds: str = "") -> float:
        return _mean(bool(change.after) for change in self._of(kinds) if change.before)

    def order(self, kinds: str = "") -> float:
        return _mean(change.note != MOVED for change in self._of(kinds) if change.before and change.after)

    def fields(self, kinds: str = "", *names: str) -> float:
        """How alike the two versions of a record are, in the fields whose names begin with one of `names`."""
        return _mean(
            _mean(
                _likeness(old.fields.get(name), new.fields.get(name))
                for name in old.fields | new.fields
                if not names or name.startswith(names)
            )
            for change in self._of(kinds)
            if (old := change.before) and (new := change.after)
        )

    def __call__(self, kinds: str = "", *names: str) -> float:
        return self.coverage(kinds) * self.fields(kinds, *names)
