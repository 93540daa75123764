"""Addition: `58+407+912+263=1640$`, or reversed, `58+407+912+263=0461$`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from llm_decay.arithmetic.prepare.examples import (
    COMMON,
    Examples,
    Grade,
    Integers,
    Piece,
    assemble,
    digits_of,
    is_inexact,
    read_number,
    separated,
    unpadded,
)
from llm_decay.arithmetic.run.hyperparameters import PLACES, Task

# The paper's histograms of errors: how far each reaches, and the width of its bins.
HISTOGRAMS = {800: 40, 100: 5, 20: 1}


def vocabulary(task: Task) -> str:
    return COMMON + "+=" + ("()" if task.scratchpad else "")


def slot_names(task: Task) -> list[str]:
    return list(PLACES)


def draw(task: Task, count: int, random: np.random.Generator) -> Examples:
    """Up to `count` sums. The operands drawn are the same however they are written."""
    operands = random.integers(0, 1000, (count, task.operands), dtype=np.int16)
    if task.randomised:
        operands = operands[operands.sum(axis=1) >= 100]
    return encode(task, operands, random.spawn(1)[0])


def encode(task: Task, operands: Integers, random: np.random.Generator | None = None) -> Examples:
    """`random` draws the randomised digit, if the task has one."""
    digits, total = digits_of(operands, 3), digits_of(operands.sum(axis=1), len(PLACES))
    if task.randomised and random:
        choices = task.operands if task.randomised == "thousands" else 10
        total[:, PLACES.index(task.randomised)] = random.integers(0, choices, len(total))
    elif task.format in ("plain", "reversed"):
        total = unpadded(total)
    prompt = separated(digits, "") if task.prompt == "padded" else separated(unpadded(digits), "+")
    order = _order(task)
    answer = [*_scratchpad(task, digits), total[:, order]]
    return assemble(vocabulary(task), [*prompt, "="], answer, np.argsort(order), operands)


def _order(task: Task) -> list[int]:
    """The places in the order in which they are written."""
    return [int(place) - 1 for place in {"plain": "1234", "reversed": "4321"}.get(task.format, task.format)]


def _scratchpad(task: Task, digits: Integers) -> list[Piece]:
    """`100(0+4+9+2)+10(5+0+1+6)+1(8+7+2+3)=`, and for D+A then `100(15)+10(12)+1(20)=`."""
    columns = [digits[:, :, place] for place in range(3)]
    lines: list[list[list[Piece]]] = [[separated(column[:, :, None], "+") for column in columns]]
    lines.append([[unpadded(digits_of(column.sum(axis=1), 2))] for column in columns])
    pieces: list[Piece] = []
    for hundreds, tens, units in lines[: {None: 0, "D": 1, "D+A": 2}[task.scratchpad]]:
        pieces += ["100(", *hundreds, ")+10(", *tens, ")+1(", *units, ")="]
    return pieces


def special(task: Task, test: Examples, size: int, random: np.random.Generator) -> dict[str, Examples]:
    if not task.scratchpad:
        return {}
    return {
        "given scratchpad": replace(
            test, answer_at=np.where(test.slots < 0, test.tokens.shape[1], test.slots).min(axis=1)
        )
    }


def read_sums(task: Task, written: Integers) -> Integers:
    """Digits as `read_number` gives them."""
    read = read_number(written, len(PLACES), task.format == "reversed", last_only=bool(task.scratchpad))
    return read if task.format in ("plain", "reversed") else read[:, [0, *(1 + np.argsort(_order(task)))]]


def grade(task: Task, test: str, examples: Examples, written: Integers) -> Iterator[Grade]:
    """`all` leaves out a place that was randomised or masked, since nothing taught it."""
    wrong = read_sums(task, written) != read_sums(task, examples.answers())
    yield from (Grade.of(place, wrong[:, column]) for column, place in enumerate(PLACES, start=1))
    taught = [True, *(place not in (task.randomised, task.masked) for place in PLACES)]
    yield Grade.of("all", wrong[:, taught].any(axis=1))
    if task.scratchpad:
        yield Grade.of("whole text", is_inexact(written, examples))


def histograms(task: Task, examples: Examples, written: Integers) -> Iterator[dict[str, Any]]:
    """Truth minus prediction, cut to each range. `counts` has a bin for each multiple of the bins' width."""
    differences = examples.operands.sum(axis=1) - read_sums(task, written) @ 10 ** np.arange(len(PLACES), -1, -1)
    for reach, width in HISTOGRAMS.items():
        inside = differences[np.abs(differences) <= reach]
        counts = np.bincount((inside + reach + width // 2) // width, minlength=2 * reach // width + 1)
        moments = {"inside": len(inside), "sum": int(inside.sum()), "squares": int((inside**2).sum())}
        yield {"range": reach, "examples": len(differences), **moments, "counts": " ".join(map(str, counts))}
