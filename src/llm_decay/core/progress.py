"""Progress bars for long steps."""

import sys
from typing import Any

from tqdm import tqdm


def progress(label: str, total: int | None, unit: str, done: int = 0) -> "tqdm[Any]":
    """A bar on the terminal, which stays out of the step's log. It redraws rarely where nobody watches."""
    terminal = sys.__stderr__
    watched = terminal is not None and terminal.isatty()
    return tqdm(
        desc=label,
        total=total,
        unit=unit,
        initial=done,
        file=terminal,
        mininterval=0.5 if watched else 20,
        delay=1,
    )
