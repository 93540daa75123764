"""What a study's `transcripts` module is given, and what it gives `llm-decay show`. docs/reading.md has the rules."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import pandas as pd

from llm_decay.core.receipt import Input, Receipt

Record = dict[str, Any]
# For each column, the values that a row may have, as `spelt` writes them.
Conditions = Mapping[str, Sequence[str]]
# What is shown of a text that may be shortened.
_MOST_CHARACTERS, _MOST_LINES = 500, 24


class StudyRun(Protocol):
    """One study's share of a run, published or local."""

    def table(self, name: str) -> pd.DataFrame | None:
        """By the name that its step gave it."""

    def receipt(self, name: str) -> Receipt | None: ...

    def records(self, given: Input, file: str, containing: str = "") -> list[Record]:
        """Those of a JSON Lines file that may hold a string. If the file is absent, none, and the reason is noted."""

    def note_absence(self, reason: str) -> None: ...


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Quote:
    """A text that is not our own words. Unless `whole`, it may be shortened."""

    text: str
    label: str = ""
    whole: bool = False


Line = str | Heading | Quote


@dataclass(frozen=True)
class Question:
    """What a claim's test reads, or what the reader chose. `sides` are the conditions of its minus, then its plus."""

    where: Conditions = field(default_factory=dict)
    sides: Sequence[Conditions] = ()
    table: str = ""
    # The columns or measures to rank by. Empty: the study's own choice.
    measures: Sequence[str] = ()
    cases: int = 1
    full: bool = False


@dataclass(frozen=True)
class Kind:
    """A kind of case, such as a chain or a relay."""

    name: str
    # Its scored rows, without texts.
    rows: Callable[[StudyRun, Question], pd.DataFrame | None]
    # The columns that tell its cases apart, or group them.
    labels: Sequence[str]
    # It states its rule, picks cases among the rows, and writes them out.
    show: Callable[[StudyRun, pd.DataFrame, Question], Iterator[Line]]
    # A claim's question in the terms of its rows, or None if they do not bear on it.
    bearing: Callable[[pd.DataFrame, Question], Question | None]
    # The columns behind --model, --task and --item, where those have other names.
    options: Mapping[str, str] = field(default_factory=dict)
    # Whether one case holds both sides of a contrast. Otherwise each side gets its own cases.
    holds_sides: bool = False


def spelt(value: Any) -> str:
    """A label, whether it was read as a number or as a name."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def values_in(column: pd.Series) -> list[str]:
    return [spelt(value) for value in column.dropna().unique()]


def meeting(rows: pd.DataFrame, conditions: Conditions) -> pd.DataFrame:
    for column, wanted in conditions.items():
        rows = rows[rows[column].isin([value for value in rows[column].dropna().unique() if spelt(value) in wanted])]
    return rows


def preferring(rows: pd.DataFrame, wanted: pd.Series) -> pd.DataFrame:
    return rows[wanted] if wanted.any() else rows


def picked(harm: pd.Series, count: int) -> list[tuple[str, Any]]:
    """The index of the `count` cases at the median, and of the `count` worst. Ties go by the index's order.

    A case that is no worse than a typical one is not called the worst.
    """
    ranked = list(harm.sort_index().sort_values(kind="stable", na_position="first").index)
    if len(ranked) == 1:
        return [("The only", ranked[0])]
    first = max(0, (len(ranked) - count) // 2)
    typical = ranked[first : first + count]
    worst = [case for case in ranked[::-1][:count] if case not in typical]
    is_worse = harm > harm.loc[typical].max()
    ranks = [("Worst" if is_worse.loc[case] else "Another", case) for case in worst]
    return [*(("Typical", case) for case in typical), *ranks]


def inputs_of(run: StudyRun, receipt: str, name: str) -> list[Input]:
    return made.inputs.get(name, []) if (made := run.receipt(receipt)) else []


def read_input(run: StudyRun, receipt: str, name: str, file: str, containing: str = "") -> list[Record]:
    return [record for given in inputs_of(run, receipt, name) for record in run.records(given, file, containing)]


def read_output(run: StudyRun, receipt: str, file: str) -> list[Record]:
    made = run.receipt(receipt)
    return run.records(Input(path=made.folder, recipe=made.recipe, sha256=made.outputs), file) if made else []


def matched(rows: pd.DataFrame, key: Sequence[str], read: Callable[[str], Iterable[Record]]) -> list[Record]:
    """Each row's record among those that `read` gives for its receipt, or an empty one."""
    found = {
        (receipt, *(spelt(record[column]) for column in key)): record
        for receipt in rows["receipt"].unique()
        for record in read(receipt)
    }
    return [found.get(tuple(map(spelt, row)), {}) for row in rows[["receipt", *key]].itertuples(index=False)]


def with_columns(rows: pd.DataFrame, records: Sequence[Record], **fields: str) -> pd.DataFrame:
    """As Python objects, since a model can write what is not valid Unicode."""
    columns = {column: [record.get(name) for record in records] for column, name in fields.items()}
    return rows.assign(**{column: pd.Series(values, rows.index, dtype=object) for column, values in columns.items()})


def with_ending(rows: pd.DataFrame | None, case: Sequence[str], step: str) -> pd.DataFrame | None:
    """`ending` is the status of each case's last reply."""
    if rows is None:
        return None
    return rows.assign(ending=rows.sort_values(step, kind="stable").groupby(list(case))["status"].transform("last"))


def quoted(text: str | None, label: str = "", whole: bool = False) -> Iterator[Quote]:
    if text is not None:
        yield Quote(text, label, whole)


def ending(status: str) -> str:
    """How a reply ended, if not by itself."""
    words = {"ok": "", "start": "", "cut off": "cut off at the token limit", "failed": "the call failed"}
    return f" ({said})" if (said := words.get(status, f"the reply was {status}")) else ""


def printable(line: str) -> str:
    """Unusual spaces become plain ones. Any other character that a terminal might obey, or hide, becomes `?`."""
    if line.isprintable():
        return line
    return "".join(
        character if character.isprintable() else " " if unicodedata.category(character) == "Zs" else "?"
        for character in line.expandtabs(4)
    )


def shortened(text: str) -> str:
    kept = "\n".join(text.split("\n")[:_MOST_LINES])[:_MOST_CHARACTERS]
    # Saying that a few words are left out would take as much room as they do.
    if len(text) - len(kept) < _MOST_CHARACTERS // 5:
        return text
    return kept[:end] if (end := max(kept.rfind(" "), kept.rfind("\n"))) > len(kept) // 2 else kept
