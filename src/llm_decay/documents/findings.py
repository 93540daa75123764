"""Each counted change as a reader needs it: where it is, and which words changed."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from llm_decay.documents.alignment import Hunk
from llm_decay.documents.coverage import Block
from llm_decay.documents.matching import MOVED, Change
from llm_decay.documents.notes import Note, free_kind, joined, note_of
from llm_decay.documents.records import BROKEN, CODE, TREE, UNPARSED, Record, squeeze
from llm_decay.documents.words import Excerpt, edits, excerpts

_INDEX = re.compile(r"\[\d+\]")


@dataclass(frozen=True)
class Detail:
    # A field's name, or else the excerpt is from the file, at `line`.
    label: str
    excerpt: Excerpt
    line: int = 0


@dataclass
class Finding:
    change: Change
    # The first changed line of the record in each version, or 0 where it has none.
    old_line: int
    new_line: int
    # The record's lines, or its fields if it shares lines with other records.
    old: str | None
    new: str | None
    details: list[Detail] = field(default_factory=list)
    # The lines that it accounts for.
    old_lines: list[int] = field(default_factory=list)
    new_lines: list[int] = field(default_factory=list)

    @property
    def is_broken(self) -> bool:
        before, after = self.change.before, self.change.after
        if after and after.reason and any(self.change.marks):
            return True
        return bool(before and after and (BROKEN in after.fields or after.kind == UNPARSED != before.kind))

    @property
    def remark(self) -> str:
        before, after = self.change.before, self.change.after
        if self.is_broken and before:
            return "no longer parses"
        if self.change.note == MOVED and before and after:
            into = f", now in {after.within or 'the top level'}" if before.within != after.within else ""
            return f"moved from line {before.line}{into}"
        return self.change.note or (after.reason if after else "")


def visible(entry: Record) -> dict[str, str]:
    return {name: text for name, text in entry.fields.items() if name not in (BROKEN, TREE)}


def written_out(entry: Record) -> str:
    fields = visible(entry)
    if len(fields) == 1 and not entry.key:
        return next(iter(fields.values()))
    return ", ".join([*filter(None, [entry.key]), *(f"{name}: {text}" for name, text in fields.items())])


def _differing(before: Record, after: Record) -> Iterator[tuple[str, str | None, str | None]]:
    """A list whose length changed is one field, or else each later item would seem to have changed too."""
    old, new = ({"(name)": entry.key} | visible(entry) for entry in (before, after))
    lists: defaultdict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, fields in enumerate((old, new)):
        for name in fields:
            lists[_INDEX.sub("", name)][side].append(name)
    for base, (olds, news) in lists.items():
        if len(olds) != len(news) and olds and news:
            yield base, ", ".join(old[name] for name in olds), ", ".join(new[name] for name in news)
        else:
            names = dict.fromkeys([*olds, *news])
            yield from ((name, old.get(name), new.get(name)) for name in names if old.get(name) != new.get(name))


def _in_fields(change: Change) -> Iterator[Detail]:
    if not (change.before and change.after):
        text = "" if change.record.reason else written_out(change.record)
        yield from [Detail("", Excerpt([(text, "") if change.before else ("", text)]))] if text else []
    elif change.before.kind == change.after.kind:
        for name, was, now in _differing(change.before, change.after):
            found = excerpts(was, now, edits(was, now)) if was and now else [Excerpt([(was or "", now or "")])]
            yield from (Detail(name, excerpt) for excerpt in found)


def _plain(change: tuple[str, str]) -> tuple[str, str]:
    old, new = map(squeeze, change)
    return (old, new) if old != new else change


class Explainer:
    """Turns blocks into findings, and into notes for the free changes on their lines."""

    def __init__(self, old: list[str], new: list[str], changed: tuple[list[int], list[int]]) -> None:
        self.lines, self.changed = (old, new), changed
        self.findings: list[Finding] = []
        self.notes: list[Note] = []

    def _first_changed(self, side: int, entry: Record | None) -> int:
        if not entry:
            return 0
        at = bisect_left(self.changed[side], entry.line)
        return next((line for line in self.changed[side][at : at + 1] if line <= entry.last), entry.line)

    def _finding(self, change: Change, shared: set[tuple[int, int]]) -> Finding:
        sides = list(enumerate((change.before, change.after)))
        lines = [self._first_changed(side, change.marks[side] or entry) for side, entry in sides]
        texts = [
            None
            if not entry
            else written_out(entry)
            if not entry.line or shared & {(side, entry.line), (side, entry.last)}
            else "\n".join(self.lines[side][entry.line - 1 : entry.last])
            for side, entry in sides
        ]
        return Finding(change, lines[0], lines[1], texts[0], texts[1])

    def explain(self, block: Block, shared: set[tuple[int, int]]) -> None:
        """`shared` has the side and the line wherever more than one record begins or ends."""
        found = [self._finding(change, shared) for change in block.changes]
        found[0].old_lines, found[0].new_lines = block.old, block.new
        self.findings += found
        owners: dict[tuple[int, int], Finding] = {}
        for finding in found:
            for side, line in enumerate((finding.old_line, finding.new_line)):
                owners.setdefault((side, line), finding)
        is_one_sided = not (block.old and block.new) and not any(x.change.before and x.change.after for x in found)
        if is_one_sided:
            self._whole_lines(block, found, owners)
        else:
            self._within_lines(block, found, owners)

    def _whole_lines(self, block: Block, found: list[Finding], owners: dict[tuple[int, int], Finding]) -> None:
        side, owner = int(not block.old), found[0]
        for line in block.old or block.new:
            owner, text = owners.get((side, line), owner), self.lines[side][line - 1]
            owner.details += [Detail("", Excerpt([("", text) if side else (text, "")]), line)] if text.strip() else []
        for finding in found:
            finding.details = finding.details or list(_in_fields(finding.change))

    def _within_lines(self, block: Block, found: list[Finding], owners: dict[tuple[int, int], Finding]) -> None:
        """An edit of the lines is shown by a field, or is of a free kind, or else is shown as it is written."""
        old, new = joined(self.lines[0], block.old), joined(self.lines[1], block.new)
        for finding in found:
            finding.details = list(_in_fields(finding.change))
        shown = Counter(_plain(pair) for one in found for detail in one.details for pair in detail.excerpt.changes)
        is_code = len(found) == 1 and CODE in found[0].change.record.fields
        free: list[Hunk] = []
        others: list[Hunk] = []
        in_fields: list[Hunk] = []
        for edit in edits(old, new):
            pair = old[slice(*edit[:2])], new[slice(*edit[2:])]
            (in_fields if shown[_plain(pair)] > 0 else free if free_kind(*pair) else others).append(edit)
            shown[_plain(pair)] -= 1
        # Indentation or a quote can be the very reason for a finding.
        if not (others or in_fields) or not all(finding.details for finding in found):
            free, others = [], sorted([*free, *others])
        if is_code and (others or in_fields):
            found[0].details, others = [], sorted([*others, *in_fields])
        place = found[0].old_line, found[0].new_line
        self.notes += [note_of(excerpt, block.old, block.new, place) for excerpt in excerpts(old, new, free)]
        owner = found[0]
        for excerpt in excerpts(old, new, others):
            at = note_of(excerpt, block.old, block.new, place)
            owner = owners.get((1, at.new_line)) or owners.get((0, at.old_line)) or owner
            owner.details.append(Detail("", excerpt, at.new_line or at.old_line))
