"""profile.json: what a profile found, with the value for each text, document and problem."""

import json
import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from llm_decay.core.errors import UserError

FORMAT = 1
Better = Literal["higher", "lower"] | None
# Each published run of a study, with its protocol.
Others = list[tuple[Any, dict[str, Any]]]
# The records of every file of one name that the model's jobs wrote or read.
Written = Callable[[str], list[dict[str, Any]]]
NONE_BESIDE = "No published run did the same work."
# A model writes each text and document out in full, again and again.
MOST_CHARACTERS = 50_000
MOST_ITEMS = 1000
LONGEST_PASSAGE = 2000


class Interval(BaseModel):
    """95%. An end is null where the data cannot give it, and so is the estimate where there is no data."""

    estimate: float | None
    low: float | None
    high: float | None
    n: int


class Reference(Interval):
    model: str
    run: str


class Measure(Interval):
    # The page has a table for each `table`, with a column for each `name`.
    table: str
    name: str
    # None where a change is neither good nor bad.
    better: Better = None
    # By unit. Empty where the estimate is not a mean.
    values: dict[str, float] = {}
    references: list[Reference] = []
    # The page opens with it.
    headline: bool = False
    # It shows a model that does nothing. Where it is worse, no gain in its section counts as one.
    guard: bool = False

    @property
    def title(self) -> str:
        """`table` in the field's words. Programs look for it by the name that format 1 gave it."""
        return self.table.replace("Pull on ", "Attractor strength of ")


class Example(BaseModel):
    """One item, in the model's own words."""

    # From 0 to 100. The lowest is the worst.
    score: float | None
    note: str
    # Texts by their labels.
    passages: dict[str, str]

    @classmethod
    def of(cls, score: float, note: str, passages: dict[str, str]) -> "Example":
        def clipped(text: str) -> str:
            rest = len(text) - LONGEST_PASSAGE
            return f"{text[:LONGEST_PASSAGE]}\n[{rest:,} more characters]" if rest > 0 else text

        shown = {label: clipped(text) for label, text in passages.items()}
        return cls(score=score if math.isfinite(score) else None, note=note, passages=shown)


class Section(BaseModel):
    test: str
    method: str
    unit: str
    # A hash of the protocol and the items. Sections are comparable if it is equal.
    work: str
    # The share of replies with each status.
    statuses: dict[str, float]
    measures: list[Measure]
    # How the published runs beside it compare with this work.
    beside: str
    # Plain sentences, made from the measures.
    findings: list[str] = []
    # By item, with what one of them is called.
    examples: dict[str, Example] = {}
    example: str = "item"


class Record(BaseModel):
    format: Literal[1] = 1
    model: str
    size: int
    # None where it is the size's own.
    items: int | None = None
    # The config's entry for the model, and for its weights.
    made_with: dict[str, object]
    sections: list[Section]


def read_record(path: Path) -> Record:
    try:
        fields = json.loads(path.read_bytes())
        if isinstance(fields, dict) and isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
            raise UserError(
                f"{path} has format {fields['format']}, and this llm-decay reads up to {FORMAT}. Upgrade it."
            )
        return Record.model_validate(fields)
    except (ValueError, ValidationError, RecursionError) as error:
        raise UserError(f"{path} is not a profile. Give the .json file that `llm-decay profile` wrote.") from error


def said(found: Interval, digits: int = 0, unit: str = "") -> str:
    """For a sentence: 64% (55 to 73)."""
    low, value, high = (
        None if one is None else f"{one:z.{digits}f}" for one in (found.low, found.estimate, found.high)
    )
    return f"{value}{unit}" + (f" ({low} to {high})" if low and high and low != high else "")


def add_references(
    own: list[Measure], runs: Iterable[Any], table: str, measure: Callable[[Any, str], Iterable[Measure]], *but: str
) -> bool:
    """From every model of the published runs, `but` these. Returns whether there were any."""
    by_name = {(found.table, found.name): found for found in own}
    for run in (run for run in runs if table in run.tables):
        for model in sorted(set(run.tables[table]["model"]) - set(but)):
            for theirs in measure(run.tables, model):
                if theirs.n and (ours := by_name.get((theirs.table, theirs.name))):
                    interval = theirs.model_dump(include=set(Interval.model_fields))
                    ours.references.append(Reference(model=model, run=run.folder.name, **interval))
    return any(found.references for found in own)


def agree(one: dict[str, Any], other: dict[str, Any], *keys: str, but: str = "") -> bool:
    """Whether two protocols are equal under these keys, but for one setting below them."""

    def part(protocol: dict[str, Any], key: str) -> Any:
        return protocol[key] | dict.fromkeys(but.split()) if isinstance(protocol[key], dict) else protocol[key]

    return all(part(one, key) == part(other, key) for key in keys)


def check_sizes(sizes: dict[str, int], where: str, things: str) -> None:
    if not 0 < len(sizes) <= MOST_ITEMS:
        raise UserError(f"{where} has {'too many' if sizes else 'no'} {things}. Give from 1 to {MOST_ITEMS:,}.")
    if long := [name for name, size in sizes.items() if size > MOST_CHARACTERS]:
        raise UserError(f"{where}: {long[0]} has more than {MOST_CHARACTERS:,} characters, the limit. Shorten it.")
