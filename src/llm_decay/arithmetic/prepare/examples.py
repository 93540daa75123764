"""Examples as arrays of tokens, one per character, built without a loop over them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[Any]

# Every vocabulary starts with these, so a digit's token is its value. A task adds its own symbols.
COMMON = "0123456789$_\n"
END, PAD, NEWLINE = (COMMON.index(symbol) for symbol in "$_\n")
# Stands for a digit that a number lacks, until a row is closed up.
GAP = 255

# Text that every row has, or a column of tokens and gaps for each character.
Piece = str | Integers


@dataclass(frozen=True)
class Examples:
    # Padded on the right, to the longest row that the task can have.
    tokens: Integers
    # The position of each row's first token after its prompt.
    answer_at: Integers
    # The position of each digit whose loss is measured, or -1 where the answer lacks it.
    slots: Integers
    # The numbers in the prompt, for the tasks that grade by them.
    operands: Integers

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, rows: Any) -> "Examples":
        return Examples(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    @property
    def lengths(self) -> Integers:
        return (self.tokens != PAD).sum(axis=1)

    def answers(self) -> Integers:
        """What follows each prompt, padded on the right."""
        columns = self.answer_at[:, None] + np.arange((self.lengths - self.answer_at).max())
        width = self.tokens.shape[1]
        return np.where(columns < width, np.take_along_axis(self.tokens, columns.clip(max=width - 1), axis=1), PAD)

    def texts(self, vocabulary: str) -> list[str]:
        characters = np.frombuffer(vocabulary.encode(), dtype=np.uint8)[self.tokens]
        return [row.tobytes().decode().rstrip("_") for row in characters]


class Grade(NamedTuple):
    measure: str
    errors: int
    examples: int

    @classmethod
    def of(cls, measure: str, wrong: Integers) -> "Grade":
        return cls(measure, int(wrong.sum()), wrong.size)


def digits_of(numbers: Integers, width: int) -> Integers:
    """A last axis of digits, the highest first."""
    return np.stack([(numbers // 10**power % 10).astype(np.uint8) for power in reversed(range(width))], axis=-1)


def unpadded(digits: Integers) -> Integers:
    """Leading zeros become gaps. Zero itself keeps its digit."""
    leading = ~np.logical_or.accumulate(digits != 0, axis=-1)
    leading[..., -1] = False
    return np.where(leading, np.uint8(GAP), digits)


def separated(numbers: Integers, symbol: str) -> list[Piece]:
    """`numbers` is rows by numbers by digits."""
    return [piece for number in numbers.swapaxes(0, 1) for piece in (symbol, number)][1:]


def assemble(
    vocabulary: str,
    prompt: list[Piece],
    answer: list[Piece],
    measured: Integers | None = None,
    operands: Integers | None = None,
) -> Examples:
    """Rows of prompt, answer and end token. `measured` lists columns of the answer's last piece, for `slots`."""
    count = next(len(piece) for piece in prompt if not isinstance(piece, str))
    pieces = [
        np.broadcast_to(np.array(list(map(vocabulary.index, piece)), np.uint8), (count, len(piece)))
        if isinstance(piece, str)
        else piece.astype(np.uint8)
        for piece in [*prompt, *answer, "$"]
    ]
    laid_out = np.concatenate(pieces, axis=1)
    present = laid_out != GAP
    lengths = present.sum(axis=1, dtype=np.int16)
    tokens = np.full_like(laid_out, PAD)
    tokens[np.arange(tokens.shape[1]) < lengths[:, None]] = laid_out[present]
    answer_at = present[:, : sum(piece.shape[1] for piece in pieces[: len(prompt)])].sum(axis=1, dtype=np.int16)
    nothing = slots = np.zeros((count, 0), np.int16)
    if measured is not None:
        last = pieces[-2] != GAP
        from_end = last[:, ::-1].cumsum(axis=1, dtype=np.int16)[:, ::-1]
        positions = np.where(last, lengths[:, None] - 1 - from_end, np.int16(-1))
        slots = np.take_along_axis(positions, np.broadcast_to(measured, (count, measured.shape[-1])), axis=1)
    return Examples(tokens, answer_at, slots, nothing if operands is None else operands)


def before_end(written: Integers) -> Integers:
    """Marks the tokens before each row's first end token."""
    return ~np.logical_or.accumulate(written == END, axis=1)


def is_inexact(written: Integers, examples: Examples) -> Integers:
    """Whether a row differs anywhere from its answer, the end token included."""
    wanted = examples.answers()
    given = np.pad(written, ((0, 0), (0, wanted.shape[1])), constant_values=PAD)[:, : wanted.shape[1]]
    return ((given != wanted) & (wanted != PAD)).any(axis=1)


def read_number(written: Integers, width: int, reverse: bool = False, last_only: bool = False) -> Integers:
    """The number before the end token as `width` digits, after a column that is 1 if it has more than that.

    Output that is no number counts as 0, as in the paper. With `last_only`, the last run of digits is the number.
    """
    inside, columns = before_end(written), np.arange(written.shape[1])
    other = inside & (written > 9)
    if last_only:
        stop = np.where(inside & ~other, columns + 1, 0).max(axis=1, keepdims=True)
        inside = (columns < stop) & (
            columns > np.where(other & (columns < stop), columns, -1).max(axis=1, keepdims=True)
        )
    else:
        inside &= ~other.any(axis=1, keepdims=True)
    rank = inside.cumsum(axis=1) - 1
    power = rank if reverse else inside.sum(axis=1, keepdims=True) - 1 - rank
    digits = np.zeros((len(written), width + 1), np.uint8)
    rows, places = np.nonzero(inside & (power < width))
    digits[rows, width - power[rows, places]] = written[rows, places]
    digits[:, 0] = (inside & (power >= width) & (written > 0)).any(axis=1)
    return digits
