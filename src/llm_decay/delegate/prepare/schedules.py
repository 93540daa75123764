"""Which relays there are, and the order of their edits. All models get the same."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, repeat
from random import Random
from typing import TypeVar

from llm_decay.core.seeds import derive_seed
from llm_decay.delegate.prepare.environments import EditPair, Environment
from llm_decay.delegate.settings import Protocol, Walk

T = TypeVar("T")


def relays_of(environments: Iterable[Environment], protocol: Protocol) -> list[tuple[Environment, int]]:
    """Each relay's environment, and its number there."""
    found, seen = [], Counter[str]()
    for environment in environments:
        seen[environment.domain] += 1
        if protocol.per_domain is None or seen[environment.domain] <= protocol.per_domain:
            relays = protocol.repeats * (len(environment.edits) if protocol.schedule == "one-edit" else 1)
            found += [(environment, number) for number in range(relays)]
    return found


def in_shuffled_laps(edits: Sequence[T], seed: int, name: str, number: int) -> Iterator[T]:
    """Every edit once in a shuffled order, again and again."""
    for lap in count():
        yield from Random(derive_seed(seed, name, number, lap)).sample(edits, len(edits))


def round_robin(environment: Environment, number: int, seed: int) -> Iterator[EditPair]:
    return in_shuffled_laps(environment.edits, seed, environment.name, number)


def schedule(environment: Environment, number: int, walk: Walk) -> Iterator[EditPair]:
    if walk.protocol.schedule == "one-edit":
        return repeat(environment.edits[number % len(environment.edits)])
    return round_robin(environment, number, walk.seed)
