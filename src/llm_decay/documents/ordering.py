"""Order that matters in formats where most order does not: a thing must come before its use."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from llm_decay.documents.matching import ALTERED, KEPT, MOVED, Change
from llm_decay.documents.records import COMMENT, LAYOUT, Record

Dependencies = Callable[[list[Record]], Iterable[tuple[int, int]]]


def barriers(is_barrier: Callable[[Record], bool]) -> Dependencies:
    """For records that nothing may pass, such as a directive that applies to all that follows it."""

    def pairs(records: list[Record]) -> Iterator[tuple[int, int]]:
        last, since = None, list[int]()
        for place, entry in enumerate(records):
            if entry.kind in (COMMENT, LAYOUT):
                continue
            yield from [] if last is None else [(last, place)]
            if is_barrier(entry):
                yield from ((earlier, place) for earlier in since)
                last, since = place, []
            else:
                since.append(place)

    return pairs


def uses(defines: Callable[[Record], str], mentions: Callable[[Record], Iterable[str]]) -> Dependencies:
    def pairs(records: list[Record]) -> Iterator[tuple[int, int]]:
        places = {name: place for place, entry in enumerate(records) if (name := defines(entry))}
        for place, entry in enumerate(records):
            yield from ((places[name], place) for name in sorted(set(mentions(entry))) if name in places)

    return pairs


def out_of_order(changes: list[Change], after: list[Record], dependencies: Dependencies) -> list[Change]:
    """Of two records that changed places, the one that passed more others counts as moved."""
    now = {id(entry): place for place, entry in enumerate(after)}
    paired = [place for place, change in enumerate(changes) if change.before and id(change.after) in now]
    places = [now[id(changes[place].after)] for place in paired]
    pairs = dependencies([changes[place].record for place in paired])
    swapped = [(x, y) for x, y in pairs if (x < y) != (places[x] < places[y])]
    passed = Counter(place for pair in swapped for place in pair)
    changes = list(changes)
    for pair in swapped:
        if all(changes[paired[place]].note != MOVED for place in pair):
            at = paired[max(pair, key=lambda place: (passed[place], changes[paired[place]].outcome != KEPT))]
            changes[at] = replace(changes[at], outcome=ALTERED, note=MOVED)
    return changes
