"""Reads a file that no longer parses, with the help of the version that did.

A parser loses its way at a stray bracket, and misreads all that follows. So the lines at fault are put back as they
were, the file is read again, and only the records on those lines count as damaged. This works in any format.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from rapidfuzz.distance import Indel

from llm_decay.documents.alignment import Hunk, hunks, line_by_line
from llm_decay.documents.records import BROKEN, LAYOUT, SECTION, Record, fault, placed, unparsed
from llm_decay.documents.words import edits

# Gives a text's records, and those of its faults that the sound version does not have, the parser's first one first.
Read = Callable[[str], tuple[list[Record], list[Record]]]

# A search reads the file at most this often, and at most this many characters in all.
_TRIES, _CHARACTERS = 12, 3_000_000
_ALIKE = 0.5
_WORD = re.compile(r"\w+")


class _Mended:
    """The broken version, with some hunks undone."""

    def __init__(self, sound: list[str], broken: list[str], undone: list[Hunk], read: Read) -> None:
        self.undone = sorted(undone)
        lines: list[str] = []
        # For each line: where it is in the broken version, and the hunk that put it back.
        self.origins: list[tuple[int, Hunk | None]] = []
        done = 0
        for hunk in [*self.undone, Hunk(0, 0, len(broken), len(broken))]:
            lines += broken[done : hunk.new_start] + sound[hunk.old_start : hunk.old_end]
            self.origins += [(line + 1, None) for line in range(done, hunk.new_start)]
            restored = range(hunk.old_end - hunk.old_start)
            self.origins += [(max(min(hunk.new_start + step + 1, hunk.new_end), 1), hunk) for step in restored]
            done = hunk.new_end
        self.origins = self.origins or [(1, None)]
        self.records, faults = read("\n".join(lines))
        self.fault_line = self.origins[faults[0].line - 1][0] if faults else None


def _balance(lines: list[str]) -> tuple[int, ...]:
    text = "".join(lines)
    brackets = (text.count(opening) - text.count(closing) for opening, closing in ("()", "[]", "{}", "<>"))
    tags = text.count("<") - 2 * text.count("</") - text.count("/>")
    return *brackets, tags, *(text.count(quote) % 2 for quote in "\"'`")


def _search(sound: list[str], broken: list[str], fault_line: int, read: Read) -> _Mended:
    """Undoes the likeliest hunk for as long as that puts off the first fault. Failing that, it undoes them all."""
    every = list(line_by_line(hunks(sound, broken)))
    is_even = {hunk: _balance(sound[slice(*hunk[:2])]) == _balance(broken[slice(*hunk[2:])]) for hunk in every}
    tries = min(_TRIES, _CHARACTERS // (1 + sum(map(len, broken))))
    undone: list[Hunk] = []
    waiting = list(every)

    def unlikeliness(hunk: Hunk) -> tuple[bool, bool, int]:
        distance = max(hunk.new_start + 1 - fault_line, fault_line - hunk.new_end, 0)
        return distance > 0, is_even[hunk], distance

    for _ in range(tries):
        if not waiting:
            break
        waiting.remove(hunk := min(waiting, key=unlikeliness))
        tried = _Mended(sound, broken, [*undone, hunk], read)
        if tried.fault_line is None:
            return tried
        if tried.fault_line > max(fault_line, hunk.new_end) or not is_even[hunk]:
            undone, fault_line = tried.undone, tried.fault_line
    return _Mended(sound, broken, every, read)


def _at_fault(records: list[Record], old: str, new: str) -> list[Record]:
    """Of several records on one line: if no word changed, only those next to the edits."""
    found = edits(old, new)
    if len(found) > _TRIES or Counter(_WORD.findall(old)) != Counter(_WORD.findall(new)):
        return records
    words = [set(_WORD.findall(" ".join([entry.key, *entry.fields.values()]))) for entry in records]
    holders = Counter(word for own in words for word in own)
    nearest = {}
    for edit in found:
        near = set(_WORD.findall(old[max(edit.old_start - 24, 0) : edit.old_end + 8]))
        weights = [sum(1 / holders[word] for word in own & near) for own in words]
        place = weights.index(max(weights))
        nearest[place] = records[place]
    return list(nearest.values())


def _touched(mended: _Mended) -> tuple[dict[Hunk, list[Record]], set[int]]:
    """The records that each hunk has a part in, and the ids of those that lie wholly in one."""
    lines = [line for line, (_, hunk) in enumerate(mended.origins, start=1) if hunk]
    touched: defaultdict[Hunk, list[Record]] = defaultdict(list)
    inside = set()
    for entry in mended.records:
        own = lines[bisect_right(lines, entry.line - 1) : bisect_right(lines, entry.last)]
        parts = dict.fromkeys(filter(None, (mended.origins[line - 1][1] for line in own)))
        for hunk in parts:
            touched[hunk].append(entry)
        if len(own) == entry.last - entry.line + 1:
            inside.add(id(entry))
    return touched, inside


def repaired(sound: list[str], broken: list[str], first_fault: Record, read: Read) -> tuple[list[Record], list[Hunk]]:
    """The records of the `broken` lines, and the hunks that broke them."""
    mended = _search(sound, broken, first_fault.line, read)
    return list(_damaged(mended, sound, broken, first_fault)), mended.undone


def _damaged(mended: _Mended, sound: list[str], broken: list[str], first_fault: Record) -> Iterator[Record]:
    touched, inside = _touched(mended)
    altered, lost, strays = set[int](), set[int](), list[Record]()
    for hunk in mended.undone:
        old, new = "\n".join(sound[slice(*hunk[:2])]), "\n".join(broken[slice(*hunk[2:])])
        records = [entry for entry in touched.get(hunk, []) if entry.kind not in (LAYOUT, SECTION)]
        is_one_line = hunk.old_end - hunk.old_start == hunk.new_end - hunk.new_start == 1
        if records and is_one_line and Indel.normalized_similarity(old[:5000].strip(), new[:5000].strip()) >= _ALIKE:
            altered.update(map(id, _at_fault(records, old, new)))
            continue
        lost |= {id(entry) for entry in records} & inside
        altered |= {id(entry) for entry in records} - inside
        if new.strip():
            strays += placed(unparsed(new), new, hunk.new_start + 1)
        elif old.strip() and not records:
            strays.append(fault(min(hunk.new_start + 1, hunk.new_end), first_fault.reason or "a line is missing here"))
    if not (altered or strays):
        strays.append(first_fault)
    for entry in mended.records:
        if id(entry) not in lost:
            first, last, end_tag = (
                line and mended.origins[line - 1][0] for line in (entry.line, entry.last, entry.end_tag)
            )
            entry = replace(entry, fields=entry.fields | {BROKEN: "!"}) if id(entry) in altered else entry
            entry.end_tag = end_tag
            yield entry.at(first, last)
    yield from strays
