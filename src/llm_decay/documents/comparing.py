"""The score: the share of records that are intact."""

import gc
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from llm_decay.core.errors import UserError
from llm_decay.documents import catalogue
from llm_decay.documents.catalogue import BINARY, PLAIN
from llm_decay.documents.explaining import Compared
from llm_decay.documents.matching import ALTERED, INVENTED, KEPT, MISSING, OUTCOMES, Change
from llm_decay.documents.records import MOST_CHARACTERS, Files, PastLimit, Record, fault, record
from llm_decay.documents.scoring import Arrange, Scored, score_file
from llm_decay.documents.shares import Shares
from llm_decay.documents.versions import Document, Version, paired

# A candidate that is not text is still read as its format, unless more than this share of it is unreadable.
_UNREADABLE = 0.1


@dataclass(frozen=True)
class Comparison:
    changes: list[Change]
    warnings: list[str]
    # One for each file, without repeats.
    domains: list[str]
    # Each file's findings, notes, damage and syntax error, which are worked out when they are first asked for.
    files: list[Compared] = field(default_factory=list, repr=False, compare=False)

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
        is_theirs = len(self.domains) == 1 and self.domains[0] in catalogue.DOMAINS
        formula = catalogue.load(self.domains[0]).paper if is_theirs else None
        if formula is None:
            return None
        survives = not self.changes or any(change.before and change.after for change in self.changes)
        return round(min(max(formula(Shares(self.changes)), 0), 1), 10) if survives else 0.0


@contextmanager
def no_collection() -> Iterator[None]:
    """The garbage collector would walk all the records again and again as their number grows."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@no_collection()
def compare(
    domain: str | None, reference: Files, candidate: Files, arrange: Arrange = list, repair: bool = True
) -> Comparison:
    """Of texts, as a relay scores them. Without a domain, each file's is inferred from its name.

    Without `repair`, a file that does not parse is read with no help from the other version.
    """
    olds, news = ([Version(name, name, text) for name, text in side.items()] for side in (reference, candidate))
    files = []
    for old, new in paired(olds, news, is_one_document=True):
        first = _first(old, new)
        chosen = domain or catalogue.infer(first.name, first.text)
        scored = score_file(catalogue.load(chosen), first.name, old, new, arrange, repair)
        files.append(Compared(old, new, chosen, scored))
    return _gathered(files, [])


@no_collection()
def compare_document(document: Document, domain: str | None = None) -> Comparison:
    """Of a user's files. One that its format's reader cannot take goes by lines, or else by bytes."""
    if domain:
        catalogue.check_name(domain)
    return _gathered([_any_file(domain, *pair, document.is_one_file) for pair in document.pairs], document.warnings)


def _gathered(files: list[Compared], warnings: list[str]) -> Comparison:
    changes = [change for file in files for change in file.scored.changes]
    warnings = [*warnings, *(warning for file in files if (warning := file.warning))]
    return Comparison(changes, warnings, list(dict.fromkeys(file.domain for file in files)), files)


def _first(old: Version | None, new: Version | None) -> Version:
    found = old or new
    assert found
    return found


def _read_as(domain: str, old: Version | None, new: Version | None, is_inferred: bool) -> Compared:
    scored = score_file(catalogue.load(domain), _first(old, new).name, old, new)
    why = "its name tells no format, which --domain can give" if is_inferred and domain == PLAIN else ""
    return Compared(old, new, domain, scored, why)


def _any_file(given: str | None, old: Version | None, new: Version | None, is_alone: bool) -> Compared:
    first = _first(old, new)
    domain = given or catalogue.infer(first.name, first.text)
    if first.problem and is_alone and domain != BINARY and (given or domain != PLAIN):
        remedy = f"Give its --encoding, or --domain {BINARY} to compare bytes."
        raise UserError(f"{first.path} {first.problem}, at line {first.problem_line}. {remedy}")
    if domain == BINARY or first.problem:
        return _by_bytes(old, new, "" if given == BINARY else f"it {first.problem}")
    if old and new and new.problem:
        is_lost = not new.text or new.text.count("\0") + new.text.count("\ufffd") > max(_UNREADABLE * len(new.text), 3)
        found = _as_text(domain, old, None if is_lost else new, is_alone, not given)
        changes = found.scored.changes + [Change(INVENTED, None, _bytes(new), file=old.name)] * is_lost
        return replace(
            found,
            new=new,
            scored=Scored(changes, found.scored.rejected, fault(new.problem_line, new.problem)),
            is_text=not is_lost,
        )
    return _as_text(domain, old, new, is_alone, not given)


def _as_text(domain: str, old: Version | None, new: Version | None, is_alone: bool, is_inferred: bool) -> Compared:
    try:
        return _read_as(domain, old, new, is_inferred)
    except catalogue.NeedsExtra as error:
        why = str(error)
    except PastLimit as error:
        # In the paper's domains the score is the study's, for which no other may stand in.
        is_large = any(len(side.text) > MOST_CHARACTERS for side in (old, new) if side)
        if is_alone and (domain == PLAIN or domain in catalogue.DOMAINS or not is_large):
            simpler = f"{BINARY} to compare bytes" if domain == PLAIN else f"{PLAIN} to compare lines"
            raise PastLimit(f"{error} Compare it in smaller parts, or give --domain {simpler}.") from error
        why = str(error)
    why = why[0].lower() + why[1:].rstrip(".")
    with suppress(PastLimit):
        return replace(_read_as(PLAIN, old, new, False), why=why)
    return _by_bytes(old, new, why)


def _bytes(version: Version) -> Record:
    return record("file", "", {"bytes": version.size, "sha256": version.sha256})


def _by_bytes(old: Version | None, new: Version | None, why: str) -> Compared:
    before, after = (_bytes(side) if side else None for side in (old, new))
    outcome = KEPT if before == after else MISSING if not after else INVENTED if not before else ALTERED
    changes = [Change(outcome, before, after, file=_first(old, new).name)]
    return Compared(old, new, BINARY, Scored(changes, []), why, is_text=False)
