"""The small files of a training run. The plan needs their names, and has no torch."""

from pathlib import Path

ANSWERS = "answers.jsonl"


def tables_in(folder: Path) -> list[Path]:
    return sorted([*folder.glob("arithmetic_*.csv"), *folder.glob(ANSWERS)])
