"""What became of each record of one file."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from llm_decay.documents import comments
from llm_decay.documents.alignment import Hunk
from llm_decay.documents.domain import Domain, lines_of, with_plain_ends
from llm_decay.documents.matching import INVENTED, KEPT, Change, match
from llm_decay.documents.ordering import out_of_order
from llm_decay.documents.records import BROKEN, LAYOUT, SECTION, UNPARSED, PastLimit, Record, fault, layout, record
from llm_decay.documents.repair import repaired
from llm_decay.documents.versions import Version

# Puts a file's records into a standard order, where some differences of order mean nothing.
Arrange = Callable[[list[Record]], list[Record]]


@dataclass(frozen=True)
class Scored:
    changes: list[Change]
    # The lines of the reference that do not parse.
    rejected: list[Record]
    # Where the candidate stops parsing, if the reference parses.
    fault: Record | None = None


def _rejected(records: list[Record]) -> list[Record]:
    return [entry for entry in records if entry.kind == UNPARSED]


def _at_fault(changes: list[Change], lines: list[str]) -> Iterator[Record]:
    for entry in (change.after for change in changes if change.outcome != KEPT):
        if entry and entry.kind == UNPARSED:
            yield entry
        elif entry and BROKEN in entry.fields:
            yield fault(entry.line, "", lines[entry.line - 1].strip() or entry.kind)


def _share_kept(changes: list[Change]) -> float:
    return sum(change.outcome == KEPT for change in changes) / max(len(changes), 1)


def _renamed_sections_only(before: list[Record], after: list[Record]) -> tuple[list[Record], list[Record]]:
    olds, news = ({entry.key: entry for entry in side if entry.kind == SECTION} for side in (before, after))
    renamed = {key for key, entry in olds.items() if news.get(key, entry) != entry}
    before, after = ([x for x in side if x.kind != SECTION or x.key in renamed] for side in (before, after))
    return before, after


class _File:
    def __init__(self, domain: Domain, name: str, old: Version | None, new: Version | None, arrange: Arrange) -> None:
        self.domain, self.name, self.old, self.new, self.arrange = domain, name, old, new, arrange
        self.old_text, self.new_text = (with_plain_ends(side.text) if side else "" for side in (old, new))
        self.old_lines, self.new_lines = lines_of(self.old_text), lines_of(self.new_text)

    def read(self, version: Version | None, is_sized_only: bool = False) -> list[Record]:
        if not version:
            return []
        try:
            self.domain.check_size(version.text)
            return [] if is_sized_only else self.domain.records(self.name, version.text)
        except PastLimit as error:
            which = "reference" if version is self.old else "candidate"
            raise PastLimit(f"The {which} {version.path} {error}, which is the limit.") from error

    def faults_beyond(self, text: str, records: list[Record]) -> Callable[[str, list[Record]], list[Record]]:
        """Finds the faults of another version that this one does not have."""
        known, check = Counter(_rejected(records)), self.domain.check

        def faults(other_text: str, others: list[Record]) -> list[Record]:
            if len(rejected := _rejected(others)) > known.total():
                new = [entry for entry in rejected if entry not in known] or rejected
                return sorted(new, key=lambda entry: (not entry.reason, entry.line))
            found = check and check(self.name, other_text, others)
            if check and found and not check(self.name, text, records):
                return [found.at(min(found.line, max(len(lines_of(other_text)), 1)))]
            return []

        return faults

    def mended(
        self, sound: str, records: list[Record], broken: str, first_fault: Record
    ) -> tuple[list[Record], list[Hunk]]:
        faults = self.faults_beyond(sound, records)

        def read(text: str) -> tuple[list[Record], list[Record]]:
            found = self.domain.records(self.name, text)
            return found, faults(text, found)

        return repaired(lines_of(sound), lines_of(broken), first_fault, read)

    def matched(self, before: list[Record], after: list[Record]) -> list[Change]:
        if self.domain.align and before and after:
            after = self.domain.align(before, after)
        before, after = _renamed_sections_only(before, after)
        after = comments.unwrapped(before, after, self.old_lines, self.new_lines)
        before, after = self.whole(before, self.old), self.whole(after, self.new)
        changes = match(before, after, self.domain.is_ordered, self.name)
        if self.domain.dependencies:
            changes = out_of_order(changes, after, self.domain.dependencies)
        return comments.misplaced(changes, self.old_lines, self.new_lines)

    def whole(self, records: list[Record], version: Version | None) -> list[Record]:
        if not version:
            return []
        # So that an empty file can be lost or invented like any other.
        empty = [] if any(entry.kind != LAYOUT for entry in records) else [record("empty file")]
        return [layout(f"the file {version.name}"), *self.arrange(records), *empty]


def score_file(
    domain: Domain, name: str, old: Version | None, new: Version | None, arrange: Arrange = list, repair: bool = True
) -> Scored:
    file = _File(domain, name, old, new, arrange)
    file.read(old, is_sized_only=True)
    file.read(new, is_sized_only=True)
    before = file.read(old)
    if domain.fallback and _rejected(before):
        file.domain = replace(domain, read=domain.fallback)
        before = file.read(old)
    rejected = _rejected(before)
    if not (old and new) or file.old_text == file.new_text:
        return Scored(file.matched(before, before if old and new else file.read(new)), rejected)
    after = file.read(new)
    changes = file.matched(before, after)
    faults = file.faults_beyond(file.old_text, before)(file.new_text, after)
    if faults and _share_kept(changes) == 1:
        changes.append(Change(INVENTED, None, faults[0], file=name))
    if repair and domain.needs_repair and file.old_lines and file.new_lines:
        # Half of an edit can nest more deeply than either version does.
        with suppress(PastLimit):
            changes = _with_repair(file, before, after, faults, changes)
    if faults and not faults[0].reason:
        # A parser that gives no reason may have given up on far more than what is wrong.
        faults = [*sorted(_at_fault(changes, file.new_lines), key=lambda entry: entry.line), *faults]
    return Scored(changes, rejected, faults[0] if faults and not rejected else None)


def _with_repair(
    file: _File, before: list[Record], after: list[Record], faults: list[Record], changes: list[Change]
) -> list[Change]:
    """The reader's own `changes`, unless a repair keeps more. Either version may be the broken one."""
    if faults:
        records, causes = file.mended(file.old_text, before, file.new_text, faults[0])
        return max(_with_cause(changes, causes), file.matched(before, records), key=_share_kept)
    if _rejected(before) and (fixed := file.faults_beyond(file.new_text, after)(file.old_text, before)):
        records, _ = file.mended(file.new_text, after, file.old_text, fixed[0])
        return max(changes, file.matched(records, after), key=_share_kept)
    return changes


def _with_cause(changes: list[Change], causes: list[Hunk]) -> list[Change]:
    """Gives a fault the lines that caused it, lest a lost comma pass for a change that the format ignores."""
    at = next((at for at, change in enumerate(changes) if change.after and change.after.reason), None)
    if at is None or len(causes) != 1:
        return changes
    old, new = (
        layout("the cause").at(start + 1, end) if start < end else None for start, end in (causes[0][:2], causes[0][2:])
    )
    return [*changes[:at], replace(changes[at], marks=(old, new)), *changes[at + 1 :]]
