"""Reads users' tables of texts, one record at a time: CSV, TSV, JSON, JSON Lines or Parquet."""

import csv
import json
import re
import sys
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from llm_decay.core.errors import UserError

# A header may follow this many lines of titles and notes.
_LINES_BEFORE_HEADER = 20
# In characters, for a line and for a cell.
_LONGEST = 50_000_000
# In bytes. Every other kind of table is streamed.
_LARGEST_JSON_LIST = 500_000_000
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)


@dataclass(frozen=True)
class Record:
    """One row. Column names ignore letter case and surrounding spaces."""

    fields: dict[str, Any]
    where: str

    def get(self, column: str) -> Any:
        return self.fields.get(_key(column))

    def text(self, column: str) -> str:
        return self.verbatim(column).replace("\r\n", "\n").strip()

    def verbatim(self, column: str) -> str:
        """The text with the spaces around it. An accent that was saved apart from its letter is joined to it."""
        value = self.get(column)
        if isinstance(value, dict | list):
            raise UserError(f"{self.where}: '{column}' must be text, not a list or an object.")
        return "" if value is None else unicodedata.normalize("NFC", str(value))

    def count(self, column: str) -> int:
        value = self.text(column)
        if re.fullmatch(r"\d(\.\d+)?[eE]\+?\d\d?", value) and Decimal(value) == int(Decimal(value)):
            return int(Decimal(value))
        # 12.0 is twelve, but 12.000 and 12,000 depend on who wrote them.
        if not (match := re.fullmatch(r"\+?(\d+)(?:[.,]00?)?", value)):
            raise UserError(
                f"{self.where}: '{column}' is {value!r}. Write a whole number in plain digits, such as 12000."
            )
        return int(match[1])


def read_records(
    source: Path, columns: Collection[str], verbatim: bool = False, read_as: str | None = None, totals: bool = False
) -> Iterator[Record]:
    """Every record of a file, or of all tables in a folder. Each must have the given columns.

    With `verbatim`, a space after a delimiter belongs to the cell unless the header has one too, and a table of one
    column can hold a blank text. `read_as` is the ending that the files should have had. `totals` keeps a last row
    that sums up the others.
    """
    paths = [source]
    if source.is_dir():
        paths = sorted(p for p in source.rglob("*") if p.suffix.lower() in _READERS and p.name != "receipt.json")
        if not paths:
            raise UserError(f"The folder {source} holds no table. Add a file ending in {', '.join(_READERS)}.")
    for path in paths:
        yield from _read_file(
            path, [_key(column) for column in columns], verbatim, read_as or path.suffix.lower(), totals
        )


def write_records(records: Iterable[dict[str, Any]], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)


def read_written(path: Path) -> list[dict[str, Any]]:
    """Exactly what `write_records` wrote."""
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def _key(column: str) -> str:
    return column.strip().casefold()


def _read_file(path: Path, columns: list[str], verbatim: bool, suffix: str, totals: bool) -> Iterator[Record]:
    if suffix not in _READERS:
        raise UserError(f"Cannot read {path.name}: save it under a name ending in one of {', '.join(_READERS)}.")
    reader = _READERS[suffix]
    try:
        rows = _delimited(path, columns, verbatim) if reader is _delimited else reader(path, columns)
        for place, fields in _without_totals(rows, path) if reader is _delimited and not totals else rows:
            where = f"{path.name}, {place}"
            if not isinstance(fields, dict):
                raise UserError(f"{where}: expected an object with the keys {', '.join(columns)}.")
            record = Record({_key(name): value for name, value in fields.items()}, where)
            if missing := [column for column in columns if column not in record.fields]:
                raise UserError(
                    f"{where}: no '{missing[0]}' among {', '.join(fields) or 'its keys'}. Add or rename it."
                )
            yield record
    except UnicodeDecodeError as error:
        raise UserError(f"{path.name} is not UTF-8 text. Save it as UTF-8 and try again.") from error


Rows = Iterator[tuple[str, Any]]


def _lines(file: TextIO, path: Path) -> Iterator[str]:
    while line := file.readline(_LONGEST + 1):
        if len(line) > _LONGEST:
            raise UserError(
                f"{path.name} has a line of more than {_LONGEST:,} characters, which is the limit. Split it."
            )
        yield line


def _delimited(path: Path, columns: list[str], verbatim: bool = False) -> Rows:
    csv.field_size_limit(_LONGEST)
    with path.open(encoding="utf-8-sig", newline="") as file:
        opening = list(islice(_lines(file, path), _LINES_BEFORE_HEADER))
        skipped, delimiter = _find_header(opening, columns, path)
        spaced = not verbatim or f"{delimiter} " in opening[skipped]
        file.seek(0)
        lines = (line.replace("\r\n", "\n") for line in islice(_lines(file, path), skipped, None))
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced, strict=True)
        try:
            header = [_key(name) for name in next(reader)]
            if twice := [column for column in columns if header.count(column) > 1]:
                raise UserError(f"{path.name} has two columns named '{twice[0]}'. Rename one.")
            width = max(index for index, name in enumerate(header) if name) + 1
            for cells in reader:
                place = f"line {skipped + reader.line_num}"
                if any(cell.strip() for cell in cells[width:]):
                    raise UserError(
                        f"{path.name}, {place}: more cells than the header has. "
                        f"Put double quotes around any text that holds {delimiter!r}."
                    )
                is_filler = not any(cell.strip() for cell in cells) or [_key(cell) for cell in cells] == header
                if not is_filler or (verbatim and len(cells) == len(header) == 1):
                    yield place, dict(zip(header, cells + [""] * width, strict=False))
        except csv.Error as error:
            line = skipped + reader.line_num
            raise UserError(f"{path.name}, line {line}: {error}. Check the double quotes there.") from error


def _without_totals(rows: Rows, path: Path) -> Rows:
    """A spreadsheet's last row may hold a word such as "Total" and otherwise only numbers."""
    last = next(rows, None)
    for row in rows:
        assert last
        yield last
        last = row
    if last:
        words = [cell.strip() for cell in last[1].values() if any(map(str.isalpha, cell))]
        if len(last[1]) > 1 and len(words) == 1 and _TOTAL.fullmatch(words[0]):
            print(f"{path.name}, {last[0]}: left out, as a row of totals.", file=sys.stderr)
        else:
            yield last


def _find_header(lines: list[str], columns: list[str], path: Path) -> tuple[int, str]:
    for number, line in enumerate(lines):
        for delimiter in ",;\t|":
            names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if set(columns) <= {_key(name) for name in names}:
                return number, delimiter
    raise UserError(f"{path.name} has no header row that names {', '.join(columns)}. Add or rename those columns.")


def _parse_json(text: str, path: Path, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        is_lines = error.msg == "Extra data" and error.lineno > 1
        remedy = "If each line is a record, end its name in .jsonl" if is_lines else "Correct it"
        raise UserError(f"{path.name}, line {line}: not valid JSON ({error.msg}). {remedy}.") from error
    except (RecursionError, ValueError) as error:
        raise UserError(
            f"{path.name}, from line {first_line}: it is nested too deeply, or a number is too long. Flatten it."
        ) from error


def _json_lines(path: Path, columns: list[str]) -> Rows:
    with path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(_lines(file, path), start=1):
            if line.strip():
                yield f"line {number}", _parse_json(line.rstrip(), path, number)


def _json_array(path: Path, columns: list[str]) -> Rows:
    if path.stat().st_size > _LARGEST_JSON_LIST:
        raise UserError(
            f"{path.name} is larger than {_LARGEST_JSON_LIST // 10**6} MB, which is the limit for a JSON list. "
            "Save it as JSON Lines or Parquet."
        )
    records = _parse_json(path.read_text(encoding="utf-8-sig"), path, 1)
    if not isinstance(records, list):
        raise UserError(f"{path.name} must hold a list of objects, each with {', '.join(columns)}.")
    for number, fields in enumerate(records, start=1):
        yield f"record {number}", fields


def _parquet(path: Path, columns: list[str]) -> Rows:
    import pyarrow.parquet

    try:
        batches = pyarrow.parquet.ParquetFile(path).iter_batches(batch_size=10_000)
        for number, fields in enumerate((row for batch in batches for row in batch.to_pylist()), start=1):
            yield f"row {number}", fields
    except pyarrow.ArrowInvalid as error:
        raise UserError(f"{path.name} is not a whole Parquet file ({error}). Export it again.") from error


_READERS: dict[str, Callable[[Path, list[str]], Rows]] = {
    ".csv": _delimited,
    ".tsv": _delimited,
    ".jsonl": _json_lines,
    ".json": _json_array,
    ".parquet": _parquet,
}
