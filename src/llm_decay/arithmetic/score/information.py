"""Mutual information between a digit of the first operand and a digit of the sum, in nats."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from llm_decay.arithmetic.prepare.examples import Examples, Integers, digits_of
from llm_decay.arithmetic.run.hyperparameters import PLACES, Task


def information_slots(task: Task, sums: Examples) -> Integers:
    """Where each place is predicted. In a reversed sum the end token stands for a missing thousands digit.

    A plain sum has no such position, so there the sums below 1000 are left out of the thousands.
    """
    slots = sums.slots.copy()
    if task.format == "reversed":
        slots[:, 0] = np.where((slots[:, 0] < 0) & (slots[:, 1] >= 0), slots[:, 1] + 1, slots[:, 0])
    return slots


def information_rows(sums: Examples, slots: Integers, predicted: Any) -> Iterator[dict[str, Any]]:
    """`predicted` is the teacher-forced distribution over the vocabulary: sums by places by tokens."""
    operands, total = digits_of(sums.operands, 3).astype(int), digits_of(sums.operands.sum(axis=1), 4).astype(int)
    for column, place in enumerate(PLACES):
        has = slots[:, column] >= 0
        written = sums.tokens[has, slots[has, column]]
        # The thousands are held against the operand's hundreds, its highest digit.
        digits = operands[has, :, max(column - 1, 0)]
        conditions = {"nothing": np.zeros(has.sum(), int)}
        if column:
            # The carry is the column's own, without any that comes into it.
            conditions |= {"next digit": total[has, column - 1], "carry": digits.sum(axis=1) // 10}
        truth = np.eye(predicted.shape[-1], dtype=np.float32)[written]
        for given, z in conditions.items():
            found = {
                name: information(digits[:, 0], z, y)
                for name, y in (("data", truth), ("model", predicted[has, column]))
            }
            yield {"place": place, "given": given, "value": found["model"], "data": found["data"], "examples": len(z)}


def information(x: Integers, z: Integers, distributions: Any) -> float:
    """The plug-in I(X; Y | Z), where each example brings a distribution of Y, and X and Z are digits."""
    cells = 10 * z + x
    joint = np.stack([np.bincount(cells, weights, 100) for weights in distributions.T], axis=1).reshape(10, 10, -1)
    with np.errstate(all="ignore"):
        joint = joint / joint.sum()
        apart = joint.sum(1, keepdims=True) * joint.sum(2, keepdims=True) / joint.sum((1, 2), keepdims=True)
        return float(np.where(joint == 0, 0, joint * np.log(joint / apart)).sum())
