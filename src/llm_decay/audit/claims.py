"""A claim is data: what the paper says, and how each kind of check tests it. docs/claims.md has the format."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError, model_validator

from llm_decay.audit.manifest import Check, StudyName
from llm_decay.core.errors import UserError
from llm_decay.core.runs import Identifier
from llm_decay.core.settings import Amount, Name, Positive, Settings, describe, read_yaml
from llm_decay.studies import STUDIES

Scalar = bool | float | str


class Range(Settings):
    above: float | None = None
    below: float | None = None


# Column: a value, a list of values, a range, or `first` or `last` for the column's least or greatest value.
Where = dict[str, Scalar | list[Scalar] | Range]


class _Test(Settings):
    table: Identifier = Field(description="A table of rows or of estimates.")
    column: str = "value"
    where: Where = {}
    factor: float = Field(default=1, description="The result is offset + factor * what the contrast gives.")
    offset: float = 0
    measure: str = Field(description="What the result is, in words, with its unit.")
    paper_value: float | None = None
    figure: Identifier | None = None
    departures: list[str] = []
    needs: str | None = Field(default=None, description="For a rerun: the sample that could decide the claim.")


class Number(_Test):
    """A plain number, which matches the paper's or differs."""

    contrast: Literal["number"]
    aggregate: Literal["only", "mean", "min", "max", "count"] = "only"
    plus: Where = {}
    minus: Where | None = None
    divided_by: Where | None = None
    paper_value: float
    tolerance: Amount = Field(description="What rounding in the paper can explain.")


class Floor(Settings):
    """The measure has no room to move unless the mean of these rows is clearly above `at`."""

    table: Identifier | None = None
    column: str | None = None
    where: Where
    at: float
    reason: str


class _Interval(_Test):
    direction: Literal["positive", "negative", "none"] = Field(description="The paper's sign, or no effect.")
    smallest_effect: Positive | None = Field(default=None, description="By default a third of paper_value.")

    @model_validator(mode="after")
    def _has_a_threshold(self) -> Self:
        if not (self.smallest_effect or self.paper_value):
            raise ValueError("give smallest_effect, or a paper_value other than 0")
        return self

    @property
    def threshold(self) -> float:
        return self.smallest_effect or abs(self.paper_value or 0) / 3


class _OverUnits(_Interval):
    unit: str = Field(description="The column of independent units: seed, start, environment or model.")
    floor: Floor | None = None


class Mean(_OverUnits):
    contrast: Literal["mean"]


class Paired(_OverUnits):
    contrast: Literal["paired"]
    plus: Where
    minus: Where


class Trend(_OverUnits):
    contrast: Literal["trend"]
    x: str


class Fitted(_Interval):
    """One row of a table of estimates, with the columns estimate, se, df and n."""

    contrast: Literal["fitted"]
    unit: str = Field(description="What n counts, in words.")


Test = Annotated[Number | Mean | Paired | Trend | Fitted, Field(discriminator="contrast")]


class Untested(Settings):
    why: str
    needs: str


class Claim(Settings):
    study: StudyName
    id: Name
    statement: str
    source: str = Field(description="Where the paper says it.")
    recalculation: Test | None = None
    reanalysis: Test | None = None
    rerun: Test | None = None
    untested: Untested | None = Field(default=None, description="Why no rerun tests it yet.")

    @model_validator(mode="after")
    def _says_how(self) -> Self:
        if not (self.tests() or self.untested):
            raise ValueError("give a recalculation, a reanalysis or a rerun, or say under `untested` why there is none")
        if self.rerun and (self.untested or not self.rerun.needs):
            raise ValueError("a rerun says under `needs` what sample could decide it, and has no `untested` beside it")
        return self

    def tests(self) -> dict[Check, Test]:
        found: dict[Check, Test | None] = {
            "recalculation": self.recalculation,
            "reanalysis": self.reanalysis,
            "rerun": self.rerun,
        }
        return {check: test for check, test in found.items() if test}


class Paper(Settings):
    """One file of config/claims/."""

    study: StudyName
    title: str
    authors: str
    arxiv: str | None = Field(pattern=r"^\d{4}\.\d{4,5}$", description="null for a study of our own.")
    departures: dict[Check, list[str]] = Field(default={}, description="Those that hold for every claim's check.")
    claims: list[Claim]


def load_papers(folder: Path) -> list[Paper]:
    papers = [_load_paper(path) for path in sorted(folder.glob("*.yaml"))]
    names = [(claim.study, claim.id) for paper in papers for claim in paper.claims]
    if twice := [name for name in names if names.count(name) > 1]:
        raise UserError(f"Two claims of {twice[0][0]} have the id '{twice[0][1]}'. Rename one.")
    return sorted(papers, key=lambda paper: list(STUDIES).index(paper.study))


def _load_paper(path: Path) -> Paper:
    fields = read_yaml(path)
    if isinstance(fields, dict) and isinstance(fields.get("claims"), list):
        study = {"study": fields.get("study")}
        fields["claims"] = [study | claim if isinstance(claim, dict) else claim for claim in fields["claims"]]
    try:
        return Paper.model_validate(fields)
    except ValidationError as error:
        raise UserError(f"{path} is not valid. docs/claims.md has the format.\n{describe(error)}") from error
