"""The score: the share of records that are intact."""

import gc
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from llm_decay.documents import catalogue
from llm_decay.documents.domain import Domain
from llm_decay.documents.matching import KEPT, OUTCOMES, Change, match
from llm_decay.documents.records import LAYOUT, UNPARSED, Files, PastLimit, Record, layout, record
from llm_decay.documents.shares import Shares

# Puts a file's records into a standard order, where some differences of order mean nothing.
Arrange = Callable[[list[Record]], list[Record]]


@dataclass(frozen=True)
class Comparison:
    changes: list[Change]
    warnings: list[str]
    # One for each file, without repeats.
    domains: list[str]

    @cached_property
    def counts(self) -> dict[str, int]:
        counted = Counter(change.outcome for change in self.changes)
        return {outcome: counted[outcome] for outcome in OUTCOMES}

    @property
    def score(self) -> float:
        """Losing K of N records costs K/N."""
        return self.counts[KEPT] / len(self.changes) if self.changes else 1.0

    @property
    def paper_like(self) -> float | None:
        """An approximation of the authors' score."""
        formula = catalogue.load(self.domains[0]).paper if len(self.domains) == 1 else None
        if formula is None:
            return None
        survives = not self.changes or any(change.before and change.after for change in self.changes)
        return round(min(max(formula(Shares(self.changes)), 0), 1), 10) if survives else 0.0


@contextmanager
def _no_collection() -> Iterator[None]:
    """The garbage collector would walk all the records again and again as their number grows."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_no_collection()
def compare(domain: str | None, reference: Files, candidate: Files, arrange: Arrange = list) -> Comparison:
    """Without a domain, each file's is inferred from its name."""
    changes: list[Change] = []
    warnings, domains = [], {}
    for old, new in _file_pairs(reference, candidate):
        name = old or new or ""
        chosen = domain or catalogue.infer(name)
        domains[chosen] = declared = catalogue.load(chosen)
        before = _read(declared, name, reference[old], f"The reference {old}") if old else []
        after = _read(declared, name, candidate[new], f"The candidate {new}") if new else []
        if declared.align:
            after = declared.align(before, after)
        if rejected := [entry for entry in before if entry.kind == UNPARSED]:
            warnings.append(
                f"The reference {old} does not all parse as {chosen}. {len(rejected)} of its lines are compared as "
                f"text, first: {rejected[0].fields['text'][:80]}"
            )
        before, after = [layout(f"the file {old}"), *arrange(before)], [layout(f"the file {new}"), *arrange(after)]
        changes += [replace(change, file=name) for change in match(before, after, declared.is_ordered)]
    return Comparison(changes, warnings, list(domains))


def _read(domain: Domain, name: str, text: str, which: str) -> list[Record]:
    try:
        found = domain.records(name, text)
    except PastLimit as error:
        raise PastLimit(f"{which} {error}, which is the limit. Compare it in smaller parts.") from error
    # So that an empty file can be lost or invented like any other.
    return found if any(entry.kind != LAYOUT for entry in found) else [*found, record("empty file")]


def _file_pairs(reference: Files, candidate: Files) -> Iterator[tuple[str | None, str | None]]:
    """By name. A lost file is taken to be renamed if just one new file has its ending, or just one is left."""
    lost, new = [name for name in reference if name not in candidate], sorted(candidate.keys() - reference.keys())
    for name in reference:
        alike = [other for other in new if len(lost) == len(new) == 1 or _ending(other) == _ending(name)]
        if name in lost and len(alike) == 1:
            new.remove(alike[0])
            yield name, alike[0]
        else:
            yield name, name if name in candidate else None
    yield from ((None, name) for name in new)


def _ending(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
