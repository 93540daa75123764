"""Accounts for every line of two versions: it is unchanged, part of a counted change, or left for the notes."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from llm_decay.documents.alignment import Hunk, hunks
from llm_decay.documents.matching import KEPT, Change
from llm_decay.documents.records import Record

# How far a run of lines that repeats itself, such as blank ones, may slide to reach a change.
_SLIDE = 20


@dataclass
class Block:
    """Counted changes that share lines, with all the lines that they stand on. Lines count from 1."""

    changes: list[Change] = field(default_factory=list)
    old: list[int] = field(default_factory=list)
    new: list[int] = field(default_factory=list)


def settled(changes: list[Change], old_changed: list[int], new_changed: list[int]) -> list[Change]:
    """Of equal records, the score need not know which one was lost. A report must point at the one on changed lines."""
    counted = [change for change in changes if change.outcome != KEPT]
    affected = {entry for change in counted for entry in (change.before, change.after) if entry}
    groups: defaultdict[tuple[str, Record], list[int]] = defaultdict(list)
    for place, change in enumerate(changes):
        for side, entry in (("before", change.before), ("after", change.after)):
            if entry and entry in affected:
                groups[side, entry].append(place)
    changes = list(changes)
    for (side, _), places in groups.items():
        if not (kept := sum(changes[place].outcome == KEPT for place in places)):
            continue
        lines = old_changed if side == "before" else new_changed
        records = [getattr(changes[place], side) for place in places]
        records.sort(key=lambda x: (bisect_left(lines, x.line) != bisect_left(lines, x.last + 1), x.line))
        records[:kept] = sorted(records[:kept], key=lambda entry: entry.line)
        for place, entry in zip(sorted(places, key=lambda at: changes[at].outcome != KEPT), records, strict=True):
            changes[place] = replace(changes[place], **{side: entry})
    return changes


def _spans(change: Change) -> Iterator[range]:
    """Lines of the old version are positive, and those of the new one negative."""
    for sign, entry in zip((1, -1, 1, -1), (change.before, change.after, *change.marks), strict=True):
        if entry and entry.line:
            yield range(sign * entry.line, sign * (entry.last + 1), sign)
            yield from [range(sign * entry.end_tag, sign * entry.end_tag + 1)] if entry.end_tag else []


def _unchanged(changed: list[Hunk], length: int) -> Iterator[tuple[int, int]]:
    old = new = 0
    for hunk in [*changed, Hunk(length, 0, 0, 0)]:
        yield from ((old + step, -new - step) for step in range(1, hunk.old_start - old + 1))
        old, new = hunk.old_end, hunk.new_end


class _Groups:
    """Union-find over lines."""

    def __init__(self) -> None:
        self.parents: dict[int, int] = {}
        self._seen: set[range] = set()

    def root(self, line: int) -> int:
        while (parent := self.parents[line]) != line:
            self.parents[line] = self.parents[parent]
            line = self.parents[line]
        return line

    def join(self, spans: Iterable[range]) -> list[int]:
        """Gives the lines that were in no group."""
        fresh, first = [], None
        for span in spans:
            for line in span[:1] if span in self._seen else span:
                if line not in self.parents:
                    self.parents[line] = line
                    fresh.append(line)
                first = self.root(line) if first is None else first
                self.parents[self.root(line)] = first
            self._seen.add(span)
        return fresh


class Coverage:
    def __init__(self, changes: list[Change], old: list[str], new: list[str], changed: list[Hunk]) -> None:
        """`changed` are the hunks of lines."""
        counted = [change for change in changes if change.outcome != KEPT]
        groups = _Groups()
        waiting = [line for change in counted for line in groups.join(_spans(change))]
        # A kept record that shares a line with a counted one brings its lines in the other version along.
        neighbours: defaultdict[int, list[Change]] = defaultdict(list)
        for change in changes if counted else []:
            if change.outcome == KEPT and (before := change.before) and (after := change.after):
                for line in {before.line, before.last, -after.line, -after.last}:
                    neighbours[line].append(change)
        owned = set(neighbours)
        while waiting:
            for change in neighbours.pop(waiting.pop(), []):
                waiting += groups.join(_spans(change))
        # So does a line that is as it was, though its record is not.
        for line, twin in _unchanged(changed, len(old)) if counted else []:
            if (line in groups.parents) != (twin in groups.parents) and not {line, twin} & owned:
                groups.join([range(line, line + 1), range(twin, twin + 1)])

        self._groups, self._texts = groups, (old, new)
        self._rest = [
            [sign * line for line in range(1, len(side) + 1) if sign * line not in groups.parents]
            for sign, side in ((1, old), (-1, new))
        ]
        found = hunks(*([self._text(line) for line in side] for side in self._rest))
        # The lines, old and new, of each change that the score does not count.
        self.uncounted: list[tuple[list[int], list[int]]] = []
        # For each of those, the line in each version at which it stands.
        self.places: list[tuple[int, int]] = []
        for hunk in found:
            if not self._attach(hunk, owned):
                olds, news = self._rest[0][slice(*hunk[:2])], self._rest[1][slice(*hunk[2:])]
                self.uncounted.append((olds, [-line for line in news]))
                self.places.append((self._place(0, hunk.old_start), self._place(1, hunk.new_start)))
        self.blocks = self._blocks(counted)

    def _text(self, line: int) -> str:
        return self._texts[line < 0][abs(line) - 1]

    def _place(self, side: int, index: int) -> int:
        return abs(self._rest[side][index]) if index < len(self._rest[side]) else max(len(self._texts[side]), 1)

    def _beside(self, side: int, index: int) -> tuple[int, int]:
        """The first and last of the lines that were taken out before this position, or zeros."""
        rest, sign = self._rest[side], 1 - 2 * side
        first = (rest[index - 1] if index else 0) + sign
        last = (rest[index] if index < len(rest) else sign * (len(self._texts[side]) + 1)) - sign
        return (first, last) if abs(first) <= abs(last) else (0, 0)

    def _attach(self, hunk: Hunk, owned: set[int]) -> bool:
        """Lines that hold no record, and came or went next to a counted change, are part of it: a closing bracket."""
        if hunk.old_start < hunk.old_end and hunk.new_start < hunk.new_end:
            return False
        side = int(hunk.old_start == hunk.old_end)
        rest, (start, end), across = self._rest[side], hunk[2 * side :][:2], hunk[2 - 2 * side]
        for step in (-1, 1):
            for shift in range(0, step * _SLIDE, step):
                lines = rest[start + shift : end + shift]
                if not 0 <= across + shift <= len(self._rest[1 - side]):
                    break
                if not any(line in owned or line in self._groups.parents for line in lines):
                    above = [self._beside(side, index)[1] for index in range(start + shift, end + shift)]
                    others = self._beside(side, end + shift)[0], self._beside(1 - side, across + shift)[0]
                    if anchor := next(filter(None, [*above, *others]), 0):
                        for line, own in zip(lines, above, strict=True):
                            anchor = own or anchor
                            self._groups.parents[line] = self._groups.root(anchor)
                        return True
                leaves, comes = (end + shift - 1, start + shift - 1) if step < 0 else (start + shift, end + shift)
                if not 0 <= comes < len(rest) or self._text(rest[leaves]) != self._text(rest[comes]):
                    break
        return False

    def _blocks(self, counted: list[Change]) -> list[Block]:
        blocks: defaultdict[int, Block] = defaultdict(Block)
        for change in counted:
            span = next(_spans(change), None)
            blocks[self._groups.root(span[0]) if span else 0].changes.append(change)
        for line in sorted(self._groups.parents, key=abs):
            if abs(line) <= len(self._texts[line < 0]):
                block = blocks[self._groups.root(line)]
                (block.old if line > 0 else block.new).append(abs(line))
        return list(blocks.values())
