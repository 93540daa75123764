"""All that there is to say about one file. If its versions differ in any byte, it has a finding or a note."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from llm_decay.documents import catalogue, notes
from llm_decay.documents.alignment import Hunk, hunks
from llm_decay.documents.coverage import Coverage, settled
from llm_decay.documents.damage import Damage, find_damage
from llm_decay.documents.domain import lines_of
from llm_decay.documents.findings import Detail, Explainer, Finding, written_out
from llm_decay.documents.matching import KEPT, Change
from llm_decay.documents.notes import Note
from llm_decay.documents.scoring import Scored
from llm_decay.documents.versions import Version
from llm_decay.documents.words import Excerpt

# Formats in which a code fence may be at home.
_FENCED = ("slides", "notebook")


@dataclass(frozen=True)
class Compared:
    old: Version | None
    new: Version | None
    domain: str
    scored: Scored
    # Why it was compared by lines or by bytes, unless the user asked for that.
    why: str = ""
    is_text: bool = True

    @property
    def _first(self) -> Version:
        found = self.old or self.new
        assert found
        return found

    @property
    def name(self) -> str:
        return self._first.name

    @property
    def old_path(self) -> str:
        return self._first.path

    @property
    def new_path(self) -> str:
        return (self.new or self._first).path

    @property
    def format(self) -> str:
        return catalogue.called(self.domain, self.name)

    @property
    def warning(self) -> str:
        if not (rejected := self.scored.rejected):
            return ""
        first = min(rejected, key=lambda entry: (not entry.reason, entry.line))
        return (
            f"The reference {self.old_path} does not all parse as {self.format}. {len(rejected)} of its lines are "
            f"compared as text, first line {first.line}: {first.fields['text'].strip()[:80]}"
        )

    @property
    def syntax_error(self) -> str:
        """Where the file stops parsing, if it parsed before."""
        if not (fault := self.scored.fault):
            return ""
        if self.new and self.new.problem:
            return f"{self.new_path}:{fault.line}: no longer parses: it {fault.reason}"
        reason = fault.reason or fault.fields["text"].strip().partition("\n")[0][:80]
        # A parser may read far past a fault before it stops.
        causes = [finding.new_line for finding in self.findings if finding.is_broken and finding.new_line]
        cause = f" (the cause is on line {causes[0]})" if causes and fault.line not in causes else ""
        return f"{self.new_path}:{fault.line}: no longer parses as {self.format}: {reason}{cause}"

    @cached_property
    def _differs(self) -> bool:
        return not (self.old and self.new) or (self.old.text, self.old.sha256) != (self.new.text, self.new.sha256)

    @cached_property
    def _lines(self) -> tuple[list[str], list[str]]:
        old, new = (lines_of(side.text) if side and self.is_text else [] for side in (self.old, self.new))
        return old, new

    @cached_property
    def _hunks(self) -> list[Hunk]:
        return hunks(*self._lines)

    @cached_property
    def damage(self) -> list[Damage]:
        if not (self.new and self.is_text and self._differs):
            return []
        has_fences = self.domain in _FENCED or any(line.lstrip().startswith("```") for line in self._lines[0])
        return find_damage(*self._lines, self._hunks, bool(self.scored.fault), has_fences)

    @property
    def findings(self) -> list[Finding]:
        return self._explained[0]

    @cached_property
    def notes(self) -> list[Note]:
        found = list(notes.on_file(self.old, self.new)) if self.old and self.new else []
        if not self._differs:
            return found
        if self.old and self.new and self.is_text:
            found += notes.on_encoding(self.old.text, self.new.text, self._hunks)
            if self.old.text == self.new.text:
                found.append(notes.remark("encoding", "the same text, in other bytes"))
        found += sorted(self._explained[1], key=lambda note: note.new_line)
        if self.why and self.old and self.new:
            found.insert(0, notes.remark(f"compared by {'lines' if self.is_text else 'bytes'}", self.why))
        return found

    @cached_property
    def _explained(self) -> tuple[list[Finding], list[Note]]:
        changes = self.scored.changes
        if not self.is_text or not self._differs:
            return [_without_lines(change) for change in changes if change.outcome != KEPT], []
        old, new = self._lines
        changed = [[line + 1 for hunk in self._hunks for line in range(*hunk[at : at + 2])] for at in (0, 2)]
        coverage = Coverage(settled(changes, changed[0], changed[1]), old, new, self._hunks)
        explainer = Explainer(old, new, (changed[0], changed[1]))
        ends = Counter(
            (side, line)
            for change in changes
            for side, entry in enumerate((change.before, change.after))
            if entry
            for line in {entry.line, entry.last}
        )
        shared = {place for place, count in ends.items() if count > 1}
        for block in coverage.blocks:
            explainer.explain(block, shared)
        found = sorted(explainer.findings, key=self._position())
        return found, [*explainer.notes, *notes.on_lines(coverage.uncounted, coverage.places, old, new)]

    def _position(self) -> Callable[[Finding], tuple[int, int]]:
        """Sorts findings by their place in the new version, as a diff does."""
        starts = [hunk.old_start for hunk in self._hunks]

        def position(finding: Finding) -> tuple[int, int]:
            if finding.new_line or not (before := bisect_left(starts, finding.old_line)):
                return finding.new_line or finding.old_line, 1
            old_start, old_end, new_start, new_end = self._hunks[before - 1]
            if finding.old_line > old_end:
                return finding.old_line - old_end + new_end, 0
            return min(new_start + finding.old_line - old_start, new_end + 1), 0

        return position


def _without_lines(change: Change) -> Finding:
    old, new = (written_out(entry) if entry else None for entry in (change.before, change.after))
    details = [Detail("", Excerpt([(old or "", new or "")]))] if old != new else []
    old_line, new_line = (entry.line if entry else 0 for entry in (change.before, change.after))
    return Finding(change, old_line, new_line, old, new, details)
