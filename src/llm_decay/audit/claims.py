"""A claim is data: what the paper says, and how each kind of check tests it. docs/claims.md has the format."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from llm_decay.audit.manifest import Check, StudyName
from llm_decay.core.errors import UserError
from llm_decay.core.runs import Identifier
from llm_decay.core.settings import Amount, Name, Positive, Settings, describe, read_yaml
from llm_decay.studies import STUDIES

Scalar = bool | float | str
Owner = Literal["paper", "ours"]
MOST_HEADLINES = 3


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
    needs: str | None = Field(default=None, description="For a rerun: what it takes before units can be counted.")
    null_model: str | None = Field(default=None, description="For a rerun or a reanalysis. Most have a default.")
    amended: str | None = Field(default=None, description="Why it was added or changed once results were known.")

    @model_validator(mode="before")
    @classmethod
    def _names_its_null_in_words(cls, given: Any) -> Any:
        if isinstance(given, dict) and None in given:
            raise ValueError("YAML reads the key `null` as no key. Write `null_model`")
        return given

    def columns(self) -> dict[str, Any]:
        """What a table of verdicts says of the test itself."""
        shown = {"paper_value": self.paper_value, "measure": self.measure}
        return shown | {"unit": getattr(self, "unit", None), "smallest_effect": getattr(self, "threshold", None)}

    def method(self) -> dict[str, Any]:
        """All that the estimate and its verdict follow from, without the words around it."""
        words = dict.fromkeys(("measure", "figure", "departures", "needs", "null_model", "amended"), True)
        return self.model_dump(mode="json", exclude_defaults=True, exclude={**words, "floor": {"reason"}})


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
    unit: str | None = Field(default=None, description="The column of units, if it is not the test's own.")
    each: str | None = Field(default=None, description="A column for each of whose values the floor must be cleared.")


class _Interval(_Test):
    direction: Literal["positive", "negative", "none"] = Field(description="The paper's sign, or no effect.")
    smallest_effect: Positive | None = Field(default=None, description="By default a third of paper_value.")
    floor: Floor | None = None
    lower_limit: bool = Field(default=False, description="The measure understates the effect, so it rules none out.")

    @model_validator(mode="after")
    def _has_a_threshold(self) -> Self:
        if not (self.smallest_effect or self.paper_value):
            raise ValueError("give smallest_effect, or a paper_value other than 0")
        return self

    @property
    def threshold(self) -> float:
        return self.smallest_effect or abs(self.paper_value or 0) / 3


class _OverUnits(_Interval):
    unit: str = Field(description="The column of independent units: seed, start, domain or model.")
    item: str | None = Field(default=None, description="The column of sampled items that all units share.")
    within: str | None = Field(default=None, description="The contrast is taken for each of its values, then averaged.")


class _Bounded(_OverUnits):
    bounds: tuple[float, float] | None = Field(default=None, description="The least and greatest value of a row.")

    @model_validator(mode="after")
    def _bounds_fit(self) -> Self:
        if self.bounds and self.bounds[0] >= self.bounds[1]:
            raise ValueError("bounds are the least value, then the greatest")
        if self.bounds and bool(self.item) != isinstance(self, Paired):
            raise ValueError("bounds are for a mean with no `item`, or a paired contrast with one")
        return self


class Mean(_Bounded):
    contrast: Literal["mean"]


class Paired(_Bounded):
    contrast: Literal["paired"]
    plus: Where
    minus: Where


class Trend(_OverUnits):
    contrast: Literal["trend"]
    x: str


class Survival(_Interval):
    """`column` holds the time at which an event came, or at which the run ended without it."""

    contrast: Literal["survival"]
    unit: str
    event: str = Field(description="The column that says whether it came.")
    plus: Where
    minus: Where


class Fitted(_Interval):
    """One row of a table of estimates, with the columns estimate, se, df and n."""

    contrast: Literal["fitted"]
    unit: str = Field(description="What n counts, in words.")

    @model_validator(mode="after")
    def _floor_has_units(self) -> Self:
        if self.floor and not self.floor.unit:
            raise ValueError("the floor of a fitted test names its own column of units, under `unit`")
        return self


OverUnits = Mean | Paired | Trend
Interval = OverUnits | Survival | Fitted
Test = Annotated[Number | Interval, Field(discriminator="contrast")]


class Untested(Settings):
    why: str
    needs: str


class Claim(Settings):
    study: StudyName
    id: Name
    statement: str
    source: str = Field(description="Where the paper says it.")
    owner: Owner = "paper"
    headline: bool = Field(default=False, description="Holm's correction within a study's headlines decides them.")
    withdrawn: str | None = Field(default=None, description="Why its tests give no verdict any more.")
    recalculation: Test | None = None
    reanalysis: Test | None = None
    rerun: Test | None = None
    untested: Untested | None = Field(default=None, description="Why no rerun tests it yet.")

    @model_validator(mode="after")
    def _says_how(self) -> Self:
        if not (self.tests() or self.untested):
            raise ValueError("give a recalculation, a reanalysis or a rerun, or say under `untested` why there is none")
        if self.rerun and self.untested:
            raise ValueError("a claim with a rerun has no `untested`")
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
    departures_at: dict[Name, list[str]] = Field(default={}, description="Those that hold for one scale's runs alone.")
    pilots: dict[Name, Name] = Field(default={}, description="A published run: the later one that it was a pilot for.")
    claims: list[Claim]

    @model_validator(mode="after")
    def _has_few_headlines(self) -> Self:
        headlines = [claim for claim in self.claims if claim.headline]
        if len(headlines) > MOST_HEADLINES:
            raise ValueError(f"at most {MOST_HEADLINES} claims can be headlines, and {len(headlines)} are")
        if self.arxiv and (ours := [claim.id for claim in headlines if claim.owner == "ours"]):
            raise ValueError(f"{ours[0]} is our own claim, so it cannot be a headline of the paper")
        return self


def headlines_of(claims: Iterable[Claim], study: str, check: Check) -> list[Claim]:
    """Those that share Holm's correction in one kind of check. A plain number has no p-value to correct."""
    own = (claim for claim in claims if claim.study == study and claim.headline)
    return [claim for claim in own if isinstance(claim.tests().get(check), Interval)]


def load_papers(folder: Path) -> list[Paper]:
    papers = [_load_paper(path) for path in sorted(folder.glob("*.yaml"))]
    names = [(claim.study, claim.id) for paper in papers for claim in paper.claims]
    if twice := [name for name in names if names.count(name) > 1]:
        raise UserError(f"Two claims of {twice[0][0]} have the id '{twice[0][1]}'. Rename one.")
    return sorted(papers, key=lambda paper: list(STUDIES).index(paper.study))


def _load_paper(path: Path) -> Paper:
    fields = read_yaml(path)
    if isinstance(fields, dict) and isinstance(fields.get("claims"), list):
        study = {"study": fields.get("study"), "owner": "paper" if fields.get("arxiv") else "ours"}
        fields["claims"] = [study | claim if isinstance(claim, dict) else claim for claim in fields["claims"]]
    try:
        return Paper.model_validate(fields)
    except ValidationError as error:
        raise UserError(f"{path} is not valid. docs/claims.md has the format.\n{describe(error)}") from error
