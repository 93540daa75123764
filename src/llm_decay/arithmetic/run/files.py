"""The small files of a training run. The plan needs their names, and has no torch."""

import csv
from contextlib import suppress
from pathlib import Path

ANSWERS = "answers.jsonl"


def tables_in(folder: Path) -> list[Path]:
    return sorted([*folder.glob("arithmetic_*.csv"), *folder.glob(ANSWERS)])


def steps_in(folder: Path) -> int:
    """Up to the last test. A run that was killed in its first slice has no tables."""
    with suppress(OSError, LookupError, ValueError):
        (run,) = csv.DictReader((folder / "arithmetic_runs.csv").read_text(encoding="utf-8").splitlines())
        return int(run["steps"])
    return 0
