"""Finds what became of each record of a file, in time that grows about linearly with their number."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest

from rapidfuzz.distance import Levenshtein

from llm_decay.documents.records import LAYOUT, UNPARSED, Record

KEPT, ALTERED, MISSING, INVENTED = OUTCOMES = ("kept", "altered", "missing", "invented")
MOVED = "moved"
# Two records with no common key are one record, altered, if they share this much of their words.
_ALIKE = 0.5
# A record is held against this many others, for each of its rarest words.
_RIVALS, _RARE_WORDS = 6, 3
_WRECK_LINES = 10
_HEADINGS = ("fence", "header", "heading", "section", "table")
_NUMBERED = re.compile(r"\[\d+\]")


@dataclass(frozen=True, slots=True)
class Change:
    outcome: str
    before: Record | None
    after: Record | None
    # Why a record counts as altered though its fields are the same.
    note: str = ""
    file: str = ""
    # The marks of layout that differ, or the lines that broke the syntax, where those are why.
    marks: tuple[Record | None, Record | None] = field(default=(None, None), repr=False, compare=False)

    @property
    def record(self) -> Record:
        found = self.before or self.after
        assert found
        return found


class _Pairing:
    """Pairs of positions in two lists of records. Each stage sees only those that are still single."""

    def __init__(self, before: list[Record], after: list[Record]) -> None:
        self.before, self.after = before, after
        self.partner: dict[int, int] = {}
        self._taken: set[int] = set()

    def single(self) -> tuple[list[int], list[int]]:
        return (
            [old for old in range(len(self.before)) if old not in self.partner],
            [new for new in range(len(self.after)) if new not in self._taken],
        )

    def join(self, old: int, new: int) -> None:
        self.partner[old] = new
        self._taken.add(new)

    def by(self, feature: Callable[[Record], Hashable], wanted: Callable[[Record], object] = bool) -> list[int]:
        """Pair each wanted record with the first that has the same feature."""
        olds, news = self.single()
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for new in news:
            waiting[feature(self.after[new])].append(new)
        joined = []
        for old in olds:
            if wanted(self.before[old]) and (equals := waiting.get(feature(self.before[old]))):
                self.join(old, equals.popleft())
                joined.append(old)
        return joined

    def in_order(self, ordered: Callable[[Record], bool]) -> None:
        """Pair equal records that stand in the same order within whatever holds them."""
        shared = {entry: code for code, entry in enumerate(set(self.before) & set(self.after)) if ordered(entry)}
        olds, news = (
            sorted((place for place, entry in enumerate(side) if entry in shared), key=lambda at: side[at].within)
            for side in (self.before, self.after)
        )
        codes = [shared[self.before[old]] for old in olds], [shared[self.after[new]] for new in news]
        for block in Levenshtein.editops(*codes, score_hint=32).as_matching_blocks():
            for step in range(block.size):
                self.join(olds[block.a + step], news[block.b + step])

    def by_role(self) -> None:
        """Pair two records that are each the only one of their kind in a holder, or name what follows at one place."""
        olds, news = self.single()
        if not (olds and news):
            return
        counts = [Counter((entry.kind, entry.within) for entry in side) for side in (self.before, self.after)]
        self.by(
            lambda entry: (entry.kind, entry.within),
            lambda entry: entry.within and all(count[entry.kind, entry.within] == 1 for count in counts),
        )
        for old in olds:
            if old not in self.partner and (kind := self.before[old].kind) in _HEADINGS:
                beside = self.partner.get(old - 1, -2 if old else -1) + 1, self.partner.get(old + 1, 0) - 1
                free = (new for new in beside if 0 <= new < len(self.after) and new not in self._taken)
                if (new := next((new for new in free if self.after[new].kind == kind), None)) is not None:
                    self.join(old, new)

    def by_likeness(self) -> None:
        olds, news = self.single()
        words = {new: _words(self.after[new]) for new in news}
        holders: defaultdict[str, dict[int, None]] = defaultdict(dict)
        for new in news:
            for word in words[new]:
                holders[word][new] = None
        for old in olds:
            entry = self.before[old]
            own = _words(entry)
            rare = sorted((len(holders[word]), word) for word in own if holders.get(word))[:_RARE_WORDS]
            rivals = [
                (2 * len(own & words[new]) / (len(own) + len(words[new])), -new)
                for _, word in rare
                for new in islice(holders[word], _RIVALS)
                if entry.kind == self.after[new].kind or UNPARSED in (entry.kind, self.after[new].kind)
            ]
            if rivals and (best := max(rivals))[0] >= _ALIKE:
                self.join(old, -best[1])
                for word in words[-best[1]]:
                    del holders[word][-best[1]]


def _words(entry: Record) -> set[str]:
    return set(re.findall(r"\w+", " ".join([entry.key, *entry.fields.values()])))


def _without_layout(records: Iterable[Record]) -> tuple[list[Record], list[tuple[Record, int]]]:
    """The records proper, and each mark of layout with the position of the record that follows it."""
    proper: list[Record] = []
    marks = []
    for entry in records:
        if entry.kind == LAYOUT:
            marks.append((entry, len(proper)))
        else:
            proper.append(entry)
    return proper, marks


def _wrecks_joined(before: list[Record], after: list[Record]) -> list[Record]:
    """A broken record of several lines is one loss, not one for each line."""
    known = {entry for entry in before if entry.kind == UNPARSED}
    joined: list[Record] = []
    lines = 0
    for entry in after:
        if entry.kind != UNPARSED or entry in known:
            joined.append(entry)
            lines = 0
        elif 0 < lines < _WRECK_LINES and 0 <= entry.line - joined[-1].last <= 2:
            text = f"{joined[-1].fields['text']}\n{entry.fields['text']}"
            joined[-1] = replace(joined[-1], fields={"text": text}, last=entry.last)
            lines += 1
        else:
            joined.append(entry)
            lines = 1
    return joined


def _renumbered(before: list[Record], after: list[Record]) -> list[Record]:
    """Holders of one name are numbered, which shifts when one is lost. Their contents say which is which."""
    if not any(_NUMBERED.search(home) for home in {entry.within for entry in (*before, *after)}):
        return after
    olds, news = (Counter(entry.content for entry in side) for side in (before, after))
    homes = {entry.content: entry.within for entry in before if olds[entry.content] == news[entry.content] == 1}
    votes = Counter((entry.within, homes[entry.content]) for entry in after if entry.content in homes)
    names: dict[str, str] = {}
    taken = set()
    for (new, old), _ in votes.most_common():
        if new not in names and old not in taken and _NUMBERED.sub("", new) == _NUMBERED.sub("", old):
            names[new] = old
            taken.add(old)
    names = {old: f"{old}?" for old in taken} | names
    return [replace(x, within=home) if (home := names.get(x.within, x.within)) != x.within else x for x in after]


def _rehomed(before: list[Record], after: list[Record]) -> list[Record]:
    """A renamed table is one altered record, not one for each column: those go back under the name that they had."""
    pairing, homes = _Pairing(before, after), {entry.within for entry in after}
    if all(entry.within in homes for entry in before):
        return after
    pairing.by(lambda entry: entry)
    orphans = pairing.by(lambda entry: entry.content, lambda entry: entry.within not in homes)
    back = {pairing.partner[old]: before[old] for old in orphans}
    return [back.get(new, entry) for new, entry in enumerate(after)]


def match(
    reference: Iterable[Record], candidate: Iterable[Record], ordered: Callable[[Record], bool], file: str = ""
) -> list[Change]:
    """A change for each record of the reference, in its order, and then one for each invented record."""
    (before, old_marks), (given, new_marks) = _without_layout(reference), _without_layout(candidate)
    given = _wrecks_joined(before, given)
    pairing = _Pairing(before, _rehomed(before, _renumbered(before, given)))
    pairing.in_order(ordered)
    pairing.by(lambda entry: entry, lambda entry: not ordered(entry))
    kept = set(pairing.partner)
    moved = {*pairing.by(lambda entry: entry), *pairing.by(lambda entry: entry.content)}
    pairing.by(lambda entry: (entry.kind, entry.key, entry.within), lambda entry: entry.key)
    pairing.by_likeness()
    pairing.by(lambda entry: (entry.kind, entry.key), lambda entry: entry.key and not entry.within)
    pairing.by_role()

    changes = [
        Change(KEPT if old in kept else ALTERED, entry, given[pairing.partner[old]], MOVED * (old in moved), file)
        if old in pairing.partner
        else Change(MISSING, entry, None, file=file)
        for old, entry in enumerate(before)
    ]
    changes += [Change(INVENTED, None, given[new], file=file) for new in pairing.single()[1]]
    if changes and len(kept) == len(changes):
        for place, shifted in islice(_shifts(changes, old_marks, new_marks), 1):
            changes[place] = shifted
    return changes


def _shifts(
    changes: list[Change], old: list[tuple[Record, int]], new: list[tuple[Record, int]]
) -> Iterator[tuple[int, Change]]:
    """Any other change may shift numbering and holders, so a shift counts only where it is the one change, and once."""
    for place, change in enumerate(changes):
        if change.before != change.after:
            yield place, replace(change, outcome=ALTERED, note=MOVED)
    for (was, place), (now, other) in zip_longest(old, new, fillvalue=(None, len(changes))):
        if was != now or place != other:
            # A mark that stands earlier than the other is the one that came or went.
            marks = was if place <= other else None, now if other <= place else None
            note = " became ".join(mark.key if mark else "nothing" for mark in marks)
            at = min(place, other, len(changes) - 1)
            yield at, replace(changes[at], outcome=ALTERED, note=note, marks=marks)
