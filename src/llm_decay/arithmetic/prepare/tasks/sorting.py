"""Sorting four numbers: `7120,735,7904,718=718,735,7120,7904$`."""

from collections.abc import Iterator

import numpy as np

from llm_decay.arithmetic.prepare.examples import (
    COMMON,
    GAP,
    Examples,
    Grade,
    Integers,
    assemble,
    before_end,
    digits_of,
    is_inexact,
    separated,
    unpadded,
)
from llm_decay.arithmetic.prepare.tasks.comparison import other_digit
from llm_decay.arithmetic.run.hyperparameters import Task

_COMMA = len(COMMON)
_POWERS = 10 ** np.arange(3, -1, -1)
# Whether digits 2 and 4 order the middle numbers in the same direction, and whether digits 1 and 3 are shared.
MIXING = {
    "conflicting, 1 and 3 shared": (False, True, True),
    "agreeing, 1 and 3 shared": (True, True, True),
    "conflicting, 1 shared": (False, True, False),
    "conflicting, 3 shared": (False, False, True),
    "conflicting, none shared": (False, False, False),
}


def vocabulary(task: Task) -> str:
    return COMMON + ",="


def slot_names(task: Task) -> list[str]:
    return []


def draw(task: Task, count: int, random: np.random.Generator) -> Examples:
    """Balanced lists have three or four digits in each number, and share none, one or two leading digits."""
    if task.sampling == "uniform":
        return encode(task, random.integers(0, 10_000, (count, 4)))
    return encode(task, _sharing(random.integers(0, 3, count), random) // 10 ** random.integers(0, 2, (count, 4)))


def encode(task: Task, numbers: Integers) -> Examples:
    given, ordered = (separated(unpadded(digits_of(rows, 4)), ",") for rows in (numbers, np.sort(numbers, axis=1)))
    return assemble(vocabulary(task), [*given, "="], ordered, operands=numbers.astype(np.int16))


def _sharing(shared: Integers, random: np.random.Generator) -> Integers:
    """Lists of four-digit numbers whose first `shared` digits are the same."""
    numbers, tail = random.integers(1000, 10_000, (len(shared), 4)), 10 ** (4 - shared[:, None])
    return numbers[:, :1] // tail * tail + numbers % tail


def special(task: Task, test: Examples, size: int, random: np.random.Generator) -> dict[str, Examples]:
    lists = {f"digit {rank}": _sharing(np.full(size, rank - 1), random) for rank in range(1, 5)}
    lists |= {name: _mixing(*kind, size, random) for name, kind in MIXING.items()}
    lists |= {f"shift {rank}": _shifted(rank, 3 * size, random) for rank in range(1, 4)}
    each_length = random.integers([0, 10, 100, 1000], [10, 100, 1000, 10_000], (3 * size, 4))
    lists["one of each length"] = random.permuted(each_length, axis=1)
    return {name: encode(task, numbers) for name, numbers in lists.items()}


def _mixing(agreeing: bool, same_first: bool, same_third: bool, size: int, random: np.random.Generator) -> Integers:
    """`1000,b,c,9999`."""
    digits = np.zeros((size, 2, 4), int)
    for column, least, same in ((0, 1, same_first), (2, 0, same_third)):
        digits[:, :, column] = random.integers(least, 10, (size, 1))
        if not same:
            digits[:, 1, column] = other_digit(digits[:, 0, column], least, random)
    rising = random.random((size, 1)) < 0.5
    for column, rises in ((1, rising), (3, rising == agreeing)):
        low = random.integers(0, 9, size)
        pair = np.column_stack([low, random.integers(low + 1, 10)])
        digits[:, :, column] = np.where(rises, pair, pair[:, ::-1])
    return np.column_stack([np.full(size, 1000), digits @ _POWERS, np.full(size, 9999)])


def _shifted(rank: int, size: int, random: np.random.Generator) -> Integers:
    """Three short numbers, and a long one that looks the smallest at its digit of this rank."""
    span = 10 ** (4 - rank)
    prefix = random.integers(100, 1000, (size, 1)) // span * span
    tails = np.arange(span // 2, span)
    # After a shared prefix there are few tails, and the three must differ.
    short = random.permuted(np.tile(tails, (size, 1)), axis=1)[:, :3] if rank > 1 else random.choice(tails, (size, 3))
    long = 10 * prefix + random.integers(span if rank == 1 else 0, 5 * span, (size, 1))
    return random.permuted(np.hstack([prefix + short, long]), axis=1)


def read_lists(written: Integers) -> tuple[Integers, Integers]:
    """The first four characters of each of the first four entries, from the left, and each entry's length.

    A list that does not have four entries has no right length.
    """
    inside, columns = before_end(written), np.arange(written.shape[1])
    commas = inside & (written == _COMMA)
    entry = commas.cumsum(axis=1)
    offset = columns - np.maximum.accumulate(np.where(commas, columns, -1), axis=1) - 1
    rows, at = np.nonzero(inside & ~commas & (entry < 4))
    lengths, digits = np.zeros((len(written), 4), int), np.full((len(written), 4, 5), GAP)
    np.add.at(lengths, (rows, entry[rows, at]), 1)
    digits[rows, entry[rows, at], offset[rows, at].clip(max=4)] = written[rows, at]
    return digits[:, :, :4], np.where(commas.sum(axis=1, keepdims=True) == 3, lengths, -1)


def grade(task: Task, test: str, examples: Examples, written: Integers) -> Iterator[Grade]:
    """A subskill must be right in all four numbers at once."""
    (given, given_lengths), (wanted, lengths) = read_lists(written), read_lists(examples.answers())
    yield Grade.of("all", is_inexact(written, examples))
    if test == "test":
        yield Grade.of("length", (given_lengths != lengths).any(axis=1))
    elif test.startswith("digit"):
        yield Grade.of(test, (given != wanted)[:, :, int(test[-1]) - 1].any(axis=1))
    elif test.startswith("shift"):
        rank = int(test[-1])
        yield Grade.of("misled", (given[:, 0, :rank] == wanted[:, 3, :rank]).all(axis=1))
    elif test in MIXING:
        whole = (given_lengths[:, 1:3] == 4).all(axis=1)
        last, last_two = (_tail_errors(given[:, 1:3], wanted[:, 1:3], head) for head in (3, 2))
        yield from (Grade.of(name, whole & (last[name] | last_two[name])) for name in last)


def _tail_errors(given: Integers, wanted: Integers, head: int) -> dict[str, Integers]:
    """The two middle numbers have their first `head` digits right, and their tails exchanged or copied."""
    ready = (given == wanted)[:, :, :head].all(axis=(1, 2)) & (wanted[:, 0, head] != wanted[:, 1, head])

    def has_tails(first: int, second: int) -> Integers:
        return ready & (given[:, :, head:] == wanted[:, [first, second], head:]).all(axis=(1, 2))

    return {"swap": has_tails(1, 0), "repeat": has_tails(0, 0) | has_tails(1, 1)}
