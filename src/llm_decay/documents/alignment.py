"""Where two sequences differ, in time that grows about linearly with their length."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

# Up to this product of the lengths, the longest common subsequence is found exactly.
_EXACT = 25_000_000
# Past this, a stretch that has no item of its own to hold on to counts as replaced.
_AFFORDABLE = 40_000_000_000
_ROUNDS = 4


class Hunk(NamedTuple):
    """old[old_start:old_end] became new[new_start:new_end]."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


def hunks(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Hunk]:
    """Long sequences are first cut at the items that stand once in each, as patience diff does."""
    codes: dict[Hashable, int] = {}
    a, b = ([codes.setdefault(item, len(codes)) for item in side] for side in (old, new))
    found: list[Hunk] = []
    waiting = [(Hunk(0, len(a), 0, len(b)), 0)]
    while waiting:
        (i, m, j, n), depth = waiting.pop()
        while i < m and j < n and a[i] == b[j]:
            i, j = i + 1, j + 1
        while i < m and j < n and a[m - 1] == b[n - 1]:
            m, n = m - 1, n - 1
        part, size = Hunk(i, m, j, n), (m - i) * (n - j)
        if size > _EXACT and depth < _ROUNDS and (anchors := _anchors(a[i:m], b[j:n])):
            waiting += [(gap, depth + 1) for gap in _gaps(part, ((x, y, 1) for x, y in anchors))]
        elif 1 < size <= _EXACT:
            found += _gaps(part, Indel.editops(a[i:m], b[j:n]).as_matching_blocks())
        elif _EXACT < size <= _AFFORDABLE:
            found += _gaps(part, Levenshtein.editops(a[i:m], b[j:n], score_hint=32).as_matching_blocks())
        elif i < m or j < n:
            found.append(part)
    return sorted(found)


def _gaps(part: Hunk, blocks: Iterable[Iterable[int]]) -> Iterator[Hunk]:
    i, j = part.old_start, part.new_start
    for x, y, size in [*blocks, (part.old_end - i, part.new_end - j, 0)]:
        m, n = part.old_start + x, part.new_start + y
        if i < m or j < n:
            yield Hunk(i, m, j, n)
        i, j = m + size, n + size


def _anchors(a: list[int], b: list[int]) -> list[tuple[int, int]]:
    """The longest run, in order on both sides, of items that stand once in each."""
    olds, news = Counter(a), Counter(b)
    places = {item: y for y, item in enumerate(b) if news[item] == 1}
    pairs = [(x, places[item]) for x, item in enumerate(a) if olds[item] == 1 and item in places]
    tops: list[int] = []
    piles = []
    for _, y in pairs:
        piles.append(pile := bisect_left(tops, y))
        tops[pile : pile + 1] = [y]
    run: list[tuple[int, int]] = []
    for pair, pile in zip(reversed(pairs), reversed(piles), strict=True):
        if pile == len(tops) - len(run) - 1:
            run.append(pair)
    return run[::-1]


def line_by_line(found: Iterable[Hunk]) -> Iterator[Hunk]:
    """A hunk with as many new lines as old ones becomes a hunk for each."""
    for i, m, j, n in found:
        if m - i == n - j:
            yield from (Hunk(i + step, i + step + 1, j + step, j + step + 1) for step in range(m - i))
        else:
            yield Hunk(i, m, j, n)
