"""A long number times one digit: `4821*7=33747$`."""

from collections.abc import Iterator

import numpy as np

from llm_decay.arithmetic.prepare.examples import COMMON, Examples, Grade, Integers, assemble, read_number, unpadded
from llm_decay.arithmetic.run.hyperparameters import Task

# Counted in each product by its own length. The paper's places are counted from the right, where the high ones
# are trivially right for a short product.
_RELATIVE = ("leading", "second", "middle")


def vocabulary(task: Task) -> str:
    return COMMON + "*="


def slot_names(task: Task) -> list[str]:
    return [*(f"place {power}" for power in range(task.digits, -1, -1)), *_RELATIVE]


def draw(task: Task, count: int, random: np.random.Generator) -> Examples:
    """The long factor's length is drawn in proportion to itself."""
    choices = np.arange(1, task.digits + 1)
    lengths = random.choice(choices, count, p=choices / choices.sum())
    factor = random.integers(0, 10, (count, task.digits), dtype=np.uint8) * (choices[::-1] <= lengths[:, None])
    factor[np.arange(count), -lengths] = random.integers(lengths > 1, 10)
    return encode(task, factor, random.integers(0, 10, count, dtype=np.uint8))


def encode(task: Task, factor: Integers, digit: Integers) -> Examples:
    """`factor` is rows of digits, the highest first."""
    product = np.zeros((len(factor), task.digits + 1), np.uint8)
    for column in reversed(range(task.digits)):
        product[:, column], product[:, column + 1] = np.divmod(factor[:, column] * digit + product[:, column + 1], 10)
    columns, answer = _columns(product), unpadded(product)
    if task.format == "reversed":
        columns, answer = task.digits - columns, answer[:, ::-1]
    return assemble(vocabulary(task), [unpadded(factor), "*", digit[:, None], "="], [answer], columns)


def _columns(product: Integers) -> Integers:
    """The column of each of `slot_names`. A product too short to have a second digit gives its only one."""
    last = product.shape[1] - 1
    leading = np.where(product.any(axis=1), (product != 0).argmax(axis=1), last)
    relative = np.column_stack([leading, np.minimum(leading + 1, last), (leading + last) // 2])
    return np.hstack([np.broadcast_to(np.arange(last + 1, dtype=np.int16), product.shape), relative.astype(np.int16)])


def special(task: Task, test: Examples, size: int, random: np.random.Generator) -> dict[str, Examples]:
    return {}


def grade(task: Task, test: str, examples: Examples, written: Integers) -> Iterator[Grade]:
    """`length L` counts wrong digits among those that the products of L-digit factors really have."""
    given, wanted = (
        read_number(rows, task.digits + 1, task.format == "reversed") for rows in (written, examples.answers())
    )
    wrong = (given != wanted)[:, 1:]
    named = np.take_along_axis(wrong, _columns(wanted[:, 1:]), axis=1)
    yield from map(Grade.of, slot_names(task), named.T)
    yield Grade.of("all", (given != wanted).any(axis=1))
    lengths, real = examples.answer_at - len("*7="), examples.slots[:, : task.digits + 1] >= 0
    yield from (
        Grade.of(f"length {length}", wrong[real & (lengths == length)[:, None]]) for length in np.unique(lengths)
    )
