"""Four-operand addition: `58+407+912+263=1640$`, or reversed, `58+407+912+263=0461$`. Nothing is zero-padded."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from llm_decay.arithmetic.settings import PLACES, Format, Splits
from llm_decay.provenance.step import Step

Integers = NDArray[np.integer[Any]]

# Each digit's token is its value.
VOCABULARY = "0123456789+=$_"
END, PAD = VOCABULARY.index("$"), VOCABULARY.index("_")
ROW = len("999+999+999+999=3996$")
ANSWER = len("3996$")


def draw_sums(settings: Splits, step: Step) -> None:
    """Write train.npy and test.npy: four operands from 0 to 999 per row, with no row drawn twice."""
    drawn = np.random.default_rng(settings.seed).choice(1000**4, settings.train + settings.test, replace=False)
    operands = (drawn[:, None] // 1000 ** np.arange(4) % 1000).astype(np.int16)
    np.save(step.out / "test.npy", operands[: settings.test])
    np.save(step.out / "train.npy", operands[settings.test :])


@dataclass(frozen=True)
class Encoded:
    """Sums as rows of tokens, padded on the right."""

    tokens: Integers
    # The position of each row's first answer token.
    answer_at: Integers
    totals: Integers


def encode(operands: Integers, format: Format) -> Encoded:
    totals = operands.sum(axis=1, dtype=np.int64)
    direction = -1 if format == "reversed" else 1
    rows = (
        f"{a}+{b}+{c}+{d}={str(total)[::direction]}$".ljust(ROW, "_")
        for (a, b, c, d), total in zip(operands.tolist(), totals.tolist(), strict=True)
    )
    to_tokens = bytes.maketrans(VOCABULARY.encode(), bytes(range(len(VOCABULARY))))
    tokens = np.frombuffer("".join(rows).encode().translate(to_tokens), dtype=np.uint8).reshape(-1, ROW)
    return Encoded(tokens.copy(), (tokens == VOCABULARY.index("=")).argmax(axis=1) + 1, totals)


def read_answers(written: Integers, format: Format) -> Integers:
    """The number before each row's end token. Output that is not a number counts as 0, as in the paper."""
    inside = np.cumsum(written == END, axis=1) == 0
    position = np.arange(written.shape[1])
    power = position if format == "reversed" else inside.sum(axis=1, keepdims=True) - 1 - position
    numbers = (written.astype(np.int64) * inside * 10 ** np.maximum(power, 0)).sum(axis=1)
    return np.where((inside & (written > 9)).any(axis=1), 0, numbers)


def digits(numbers: Integers) -> Integers:
    """One column per place, thousands first."""
    return numbers[:, None] // 10 ** np.arange(len(PLACES))[::-1] % 10


def place_positions(sums: Encoded, format: Format) -> Integers:
    """Where each place of each answer is written, thousands first, or -1 where the answer has no such digit."""
    length = 1 + (sums.totals[:, None] >= 10 ** np.arange(1, len(PLACES))).sum(axis=1, keepdims=True)
    power = np.arange(len(PLACES))[::-1]
    offset = power if format == "reversed" else length - 1 - power
    return np.where(power < length, sums.answer_at[:, None] + offset, -1)
