"""From cells as people write them to rows that are checked against their layout."""

import math
import re
from typing import Any
from unicodedata import normalize

import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.core.records import Record
from llm_decay.outside.layout import Cells, Column, Layout, filled

_BLANK = {"", "na", "n/a", "#n/a", "nan", "null", "none"}
_SUMMARIES = {"total", "grand total", "average", "mean"}
_TRUTH = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


def conformed(cells: Cells, layout: Layout) -> tuple[pd.DataFrame, list[str]]:
    """The rows, and a note of the defaults that they were given."""
    places = cells.index
    given = {name: _values(cells[name], name, column) for name, column in layout.columns.items() if name in cells}
    rows = pd.DataFrame(given).dropna(axis="columns", how="all")
    if empty := layout.lacks(rows.columns):
        raise UserError(f"{places[0]}: the column {empty[0]} is empty, here and in every other row. Fill it in.")
    for name in (name for name in layout.key if name in rows and name in (*layout.needed, *layout.defaults)):
        if (gaps := rows[name].isna()).any():
            raise UserError(f"{places[gaps.argmax()]}: '{name}' is empty. Fill it in, as in the other rows.")
    key = [name for name in layout.key if name in rows]
    if (again := rows.duplicated(key)).any():
        row = rows.loc[[again.argmax()], key]
        first = rows[key].reset_index().merge(row)["index"].iloc[0]
        others = ", ".join(name for name in layout.key if name not in key)
        raise UserError(
            f"{places[again.argmax()]} repeats {places[first]}: both have "
            f"{', '.join(f'{name} {row[name].iloc[0]}' for name in key)}. Remove one"
            + (f", or tell them apart by another column: {others}." if others else ".")
        )
    taken = [f"{name} = {value}" for name, value in layout.defaults.items() if name not in rows]
    rows = rows.assign(**{name: filled(rows, name, value) for name, value in layout.defaults.items()})
    return rows, [f"Taken by default: {', '.join(taken)}."] if taken else []


def _values(cells: pd.Series, name: str, column: Column) -> pd.Series:
    """Each distinct cell is read once."""
    texts = cells.astype(object).where(cells.notna(), "").map(str)
    first = texts.drop_duplicates()
    # `write_table` puts an apostrophe before what a spreadsheet would misread.
    tidy = {text: normalize("NFC", text.strip().removeprefix("'")) for text in first}
    if column.kind in ("name", "label"):
        read: dict[str, Any] = {text: _name(tidy[text], name, column, str(where)) for where, text in first.items()}
        if column.kind == "label" and all(re.fullmatch(r"\d{1,15}(\.0+)?", one) for one in read.values() if one):
            read = {text: one and int(float(one)) for text, one in read.items()}
    else:
        commas = any("," in text and not _THOUSANDS.fullmatch(text) for text in tidy.values())
        read = {text: _number(tidy[text], name, column, str(where), commas) for where, text in first.items()}
    return texts.map(read).reset_index(drop=True)


def _name(text: str, name: str, column: Column, where: str) -> str | None:
    if text.lower() in _SUMMARIES:
        raise UserError(f"{where}: '{name}' is {text!r}, so this row seems to sum up others. Remove it, or rename it.")
    if text and column.choices and (text := text.lower().replace("_", " ")) not in column.choices:
        raise UserError(f"{where}: '{name}' is {text!r}. Write one of: {', '.join(column.choices)}.")
    return text or None


def _number(text: str, name: str, column: Column, where: str, has_decimal_commas: bool) -> float:
    plain = text.lower().replace("\N{MINUS SIGN}", "-")
    if plain in _BLANK:
        return math.nan
    if column.kind == "whole":
        value: float = Record({name: plain}, where).count(name)
    elif column.kind == "share" and plain in _TRUTH:
        value = _TRUTH[plain]
    else:
        digits = plain.removesuffix("%").strip() if column.kind == "share" else plain
        if not _NUMBER.fullmatch(digits) or (_THOUSANDS.fullmatch(digits) and not has_decimal_commas):
            raise UserError(f"{where}: '{name}' is {text!r}. Write a plain number with a decimal point, such as 0.25.")
        value = float(digits.replace(",", ".")) / (1 if digits == plain else 100)
    if not (column.low - 1e-9 <= value <= column.high + 1e-9 and abs(value) < 1e15):
        remedy = "If these are percentages, divide them by 100." if column.high == 1 else "Check its units."
        raise UserError(f"{where}: '{name}' is {text}, and must be from {column.low:g} to {column.high:g}. {remedy}")
    return min(max(value, column.low), column.high)
