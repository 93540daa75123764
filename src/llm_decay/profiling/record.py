"""profile.json: what a profile found, with the value for each text, document and problem."""

import json
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from llm_decay.errors import UserError
from llm_decay.layout import Study

FORMAT = 1
TESTS: dict[Study, str] = {
    "telephone": "chains",
    "delegate": "relays",
    "arithmetic": "word problems",
    "brainrot": "corpus",
}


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
    better: Literal["higher", "lower"] | None = None
    # By unit. Empty where the estimate is not a mean.
    values: dict[str, float] = {}
    references: list[Reference] = []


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


class Record(BaseModel):
    format: Literal[1] = 1
    model: str
    size: int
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
