"""Comparison of two four-digit numbers: `4821,4830#<$`."""

from collections.abc import Iterator

import numpy as np

from llm_decay.arithmetic.prepare.examples import COMMON, Examples, Grade, Integers, assemble, digits_of
from llm_decay.arithmetic.run.hyperparameters import PLACES, Task


def vocabulary(task: Task) -> str:
    return COMMON + ",#<=>"


def slot_names(task: Task) -> list[str]:
    return ["all"]


def draw(task: Task, count: int, random: np.random.Generator) -> Examples:
    return encode(task, *_sharing(random.integers(0, 5, count), random))


def encode(task: Task, first: Integers, second: Integers) -> Examples:
    """Each number is a row of digits."""
    sign = np.sign((first.astype(int) - second) @ 10 ** np.arange(3, -1, -1))
    label = vocabulary(task).index("=") + sign[:, None]
    return assemble(vocabulary(task), [first, ",", second, "#"], [label], np.array([0]))


def _sharing(shared: Integers, random: np.random.Generator) -> tuple[Integers, Integers]:
    """Pairs whose first `shared` digits are the same, and whose others are independent."""
    first, second = digits_of(random.integers(1000, 10_000, (2, len(shared))), 4)
    return first, np.where(np.arange(4) < shared[:, None], first, second)


def other_digit(digits: Integers, least: int, random: np.random.Generator) -> Integers:
    """For each digit, one of the others from `least` to 9."""
    return least + (digits - least + random.integers(1, 10 - least, len(digits))) % (10 - least)


def special(task: Task, test: Examples, size: int, random: np.random.Generator) -> dict[str, Examples]:
    def pairs(shared: int, differing: int | None = None) -> Examples:
        first, second = _sharing(np.full(size, shared), random)
        if differing is not None:
            second[:, differing] = other_digit(first[:, differing], int(differing == 0), random)
        return encode(task, first, second)

    return (
        {f"only {place}": pairs(4, column) for column, place in enumerate(PLACES)}
        | {f"{shared} shared": pairs(shared) for shared in range(5)}
        | {f"{shared} shared, next differs": pairs(shared, shared) for shared in range(4)}
    )


def grade(task: Task, test: str, examples: Examples, written: Integers) -> Iterator[Grade]:
    yield Grade.of("all", written[:, 0] != examples.answers()[:, 0])
