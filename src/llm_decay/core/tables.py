"""The project's own CSV tables."""

import csv
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TextIO

import pandas as pd

from llm_decay.core.errors import UserError

Tables = dict[str, pd.DataFrame]

# These hold names, even where a name looks like a number. `write_table` marks such names in any other column.
_NAME_COLUMNS = ("arm", "claim", "environment", "format", "item", "model", "other", "run", "sha256", "start", "task")
DECOMPRESSORS: dict[str, Callable[[bytes], bytes]] = {".xz": lzma.decompress, ".gz": gzip.decompress}
DAMAGED = (lzma.LZMAError, gzip.BadGzipFile, zlib.error, EOFError)
# A spreadsheet runs a cell that starts like a formula. A leading apostrophe stops it, and reading takes it off.
_LIKE_A_FORMULA = tuple("=+-@\t\r'")


def _texts(table: pd.DataFrame) -> dict[str, list[str]]:
    """The distinct texts of each column."""
    columns = table.select_dtypes(include=["object", "string"]).items()
    return {name: [value for value in column.unique() if isinstance(value, str) and value] for name, column in columns}


def _looks_like_values(texts: list[str]) -> bool:
    """Whether pandas would read these as numbers, or as true and false."""
    with suppress(ValueError):
        return bool(list(map(float, texts)))
    return {text.lower() for text in texts} <= {"true", "false"}


def write_table(table: pd.DataFrame, path: Path | TextIO, digits: int = 10) -> None:
    safe, columns = table.copy(), _texts(table)
    for name, texts in columns.items():
        are_misread = name not in _NAME_COLUMNS and _looks_like_values(texts)
        if marked := {text: f"'{text}" for text in texts if are_misread or text.startswith(_LIKE_A_FORMULA)}:
            safe[name] = table[name].map(marked).fillna(table[name])
    # Python 3.11.7 does not quote a carriage return, which 3.11.17 does.
    has_return = any("\r" in text for texts in columns.values() for text in texts)
    quoting = csv.QUOTE_NONNUMERIC if has_return else csv.QUOTE_MINIMAL
    safe.to_csv(path, index=False, float_format=f"%.{digits}g", lineterminator="\n", quoting=quoting)


def read_table(path: Path) -> pd.DataFrame:
    """Only an empty cell is missing: a text that reads NA is a text."""
    try:
        table = pd.read_csv(
            path, keep_default_na=False, na_values=[""], dtype=dict.fromkeys(_NAME_COLUMNS, "str"), low_memory=False
        )
    except (ValueError, *DAMAGED) as error:
        raise UserError(f"{path} is not a CSV table in UTF-8 ({str(error).strip()}). Restore it.") from error
    marked = [name for name, texts in _texts(table).items() if any(text.startswith("'") for text in texts)]
    return table.assign(**{name: table[name].str.removeprefix("'") for name in marked})


def read_tables(paths: list[Path]) -> Tables:
    return {path.stem: read_table(path) for path in paths}


class TablesIn(Mapping[str, pd.DataFrame]):
    """The tables in some folders, each read when it is asked for. Of two with one name, the first folder's counts."""

    def __init__(self, folders: Sequence[Path]) -> None:
        patterns = [f"*.csv{suffix}" for suffix in ("", *DECOMPRESSORS)]
        files = (path for folder in reversed(folders) for pattern in patterns for path in folder.glob(pattern))
        self._paths = {path.name.partition(".")[0]: path for path in files}
        self._read = cache(read_table)

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self._read(self._paths[name])

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._paths))

    def __len__(self) -> int:
        return len(self._paths)


def write_tables(tables: Tables, folder: Path) -> None:
    for name, table in tables.items():
        write_table(table, folder / f"{name}.csv")
