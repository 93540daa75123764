"""The project's own CSV tables."""

import csv
from pathlib import Path

import pandas as pd

from llm_decay.core.errors import UserError

Tables = dict[str, pd.DataFrame]

# These hold names, even where a name looks like a number. `write_table` marks such names in any other column.
_NAME_COLUMNS = ("arm", "claim", "environment", "format", "item", "model", "other", "run", "sha256", "start", "task")
# A spreadsheet runs a cell that starts like a formula. A leading apostrophe stops it, and reading takes it off.
_LIKE_A_FORMULA = r"^(?=[=+\-@\t\r'])"


def _replace_in_text(table: pd.DataFrame, pattern: str, replacement: str) -> pd.DataFrame:
    text = table.select_dtypes(include=["object", "string"]).columns
    return table.replace(dict.fromkeys(text, pattern), dict.fromkeys(text, replacement), regex=True)


def _looks_like_values(texts: list[str]) -> bool:
    """Whether pandas would read these as numbers, or as true and false."""
    numbers = pd.to_numeric(pd.Series(texts), errors="coerce")
    return bool(texts) and (numbers.notna().all() or {text.lower() for text in texts} <= {"true", "false"})


def write_table(table: pd.DataFrame, path: Path, digits: int = 10) -> None:
    safe = _replace_in_text(table, _LIKE_A_FORMULA, "'")
    quoting: int = csv.QUOTE_MINIMAL
    for name, column in safe.select_dtypes(include=["object", "string"]).items():
        texts = [value for value in column.unique() if isinstance(value, str) and value]
        if name not in _NAME_COLUMNS and _looks_like_values(texts):
            safe[name] = column.replace(r"^(?=[\s\S])", "'", regex=True)
        # Python 3.11.7 does not quote a carriage return, which 3.11.17 does.
        if any("\r" in text for text in texts):
            quoting = csv.QUOTE_NONNUMERIC
    safe.to_csv(path, index=False, float_format=f"%.{digits}g", lineterminator="\n", quoting=quoting)


def read_table(path: Path) -> pd.DataFrame:
    """Only an empty cell is missing: a text that reads NA is a text."""
    try:
        table = pd.read_csv(
            path, keep_default_na=False, na_values=[""], dtype=dict.fromkeys(_NAME_COLUMNS, "str"), low_memory=False
        )
    except ValueError as error:
        raise UserError(f"{path} is not a CSV table in UTF-8 ({str(error).strip()}). Restore it.") from error
    return _replace_in_text(table, "^'", "")


def read_tables(paths: list[Path]) -> Tables:
    return {path.stem: read_table(path) for path in paths}


def write_tables(tables: Tables, folder: Path) -> None:
    for name, table in tables.items():
        write_table(table, folder / f"{name}.csv")
