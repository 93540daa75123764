"""The config of the delegate study, and the parts of it that each step is given."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from llm_decay.core.config import BaseConfig, StudySettings
from llm_decay.core.settings import Count, Distinct, Name, Positive, Settings, Whole, added
from llm_decay.delegate.image_settings import Editor, Images
from llm_decay.models.settings import Budget, Generation, Prices, Sampling

MAIN, BASELINE, DO_NOTHING = "main", "baseline", "do-nothing"
SmallDomain = Literal[
    "dns",
    "docker",
    "earncall",
    "filesystem",
    "foodmenu",
    "graphviz",
    "infra",
    "jobboard",
    "json",
    "makefile",
    "python",
    "recipe",
    "screenplay",
    "slides",
    "spreadsheet",
    "vector",
]
# From the easiest to the hardest.
SmallEdit = Literal["append", "label", "number", "name", "place", "two names", "plurals", "add one", "sort", "split"]


class Protocol(Settings):
    round_trips: Count = Field(description="Each is two interactions: an edit and its inverse.")
    repeats: Count = Field(description="Relays per environment, each with its own schedule.")
    distractors: bool
    accept_unnamed_file: bool = Field(
        description="Where one file is asked for and the reply names none, take its first block, or all of it."
    )
    editor: Literal["rewrite", "tools", "edit-tools"] = Field(
        default="rewrite", description="Whole files in the reply; the paper's five tools; or those, replace and insert."
    )
    schedule: Literal["round-robin", "one-edit"] = Field(
        default="round-robin", description="one-edit: a relay for each edit, which it repeats."
    )
    prompt: Literal["paper", "brief", "lines"] = Field(
        default="paper",
        description="For small models, where one file is to be rewritten: a few plain words, or its lines, unnamed.",
    )
    per_domain: Count | None = Field(default=None, description="Use only so many environments of each domain.")

    @model_validator(mode="after")
    def _lines_need_no_names(self) -> Self:
        if self.prompt == "lines" and (self.distractors or not self.accept_unnamed_file):
            raise ValueError(
                "prompt: 'lines' names no file, so it needs distractors: false and accept_unnamed_file: true"
            )
        return self


class Limits(Settings):
    """On each run of code in the sandbox."""

    seconds: Positive = 30
    memory_mb: Count = 2000
    output_characters: Count = 10_000


class Harness(Settings):
    """Limits on one interaction with tools."""

    turns: Count = 25
    tokens: Count = 500_000
    turn_tokens: Count = 16_000
    sandbox: Limits = Limits()


class Generated(Settings):
    """Small environments, in which the right result of each edit is known."""

    domains: Distinct[SmallDomain]
    per_domain: Count
    templates: Annotated[Count, Field(le=2)] = added(1, "How many a domain has. Its environments take them in turn.")
    records: Annotated[Count, Field(ge=4, le=1000)]
    distractor_records: Annotated[Whole, Field(le=1000)]
    edits: Distinct[SmallEdit]
    seed: Whole


class Condition(Settings):
    """The main experiment, with some changes."""

    ablation: Name = Field(description="Conditions with the same name here share a panel.")
    against: Name | None = Field(default=MAIN, description="The condition that it is compared with, if any.")
    models: Distinct[Name] | None = Field(default=None, description="null: those of the main experiment.")
    protocol: dict[str, Any] = Field(default={}, description="Changes to delegate.protocol.")
    generated: dict[str, Any] | None = Field(
        default=None, description="Use generated environments, with these changes."
    )


class Judge(Settings):
    """What a judge gives is model-labelled."""

    model: Name
    per_stratum: Count = Field(description="Round trips judged in each band of scores, for each model.")
    sampling: Sampling
    budget: Budget = Budget()


class Walk(Settings):
    """What decides a relay's trajectory, whoever edits."""

    condition: Name = MAIN
    protocol: Protocol
    seed: Whole


class Relays(Generation, Walk):
    harness: Harness = Harness()


class Scoring(Settings):
    ablation: Name
    against: Name | None


class Judging(Generation):
    per_stratum: Count


class Planned(Settings):
    """One model in one condition."""

    model: Name
    condition: Name
    protocol: Protocol
    # Its place among the estimate's inputs.
    environments: Whole
    prices: Prices | None
    assumed: bool


class Costing(Settings):
    planned: list[Planned]


class Delegate(StudySettings):
    models: list[Name] = Field(description="Those that edit documents. With `images`, there may be none.")
    environments: Name | None = Field(description="A source in the layout of delegate52.jsonl. null: `generated`.")
    generated: Generated
    protocol: Protocol
    harness: Harness = Harness()
    conditions: dict[Name, Condition | None] = Field(default={}, description="The ablations. null leaves one out.")
    judge: Judge | None = None
    without_sandbox: Literal["refuse", "skip"] = Field(
        default="refuse", description="What becomes of the steps that run code, where bubblewrap does not work."
    )
    assumed_prices: Prices = Field(description="For the estimate of cost, where a hosted model has no `prices`.")
    sampling: Sampling
    seed: Whole
    budget: Budget = Budget()
    images: Images | None = added(None, "The relay of images, which has an environment of its own.")

    @model_validator(mode="after")
    def _has_editors(self) -> Self:
        if len(set(self.models)) < len(self.models):
            raise ValueError("models: each may appear only once")
        if not self.models and (not self.images or any(self.conditions.values())):
            raise ValueError("models: give at least one, or set `images` and make every condition null")
        return self

    @model_validator(mode="after")
    def _conditions_fit(self) -> Self:
        conditions = self.all_conditions()
        for name, condition in conditions.items():
            if name == BASELINE or self.conditions.get(MAIN):
                raise ValueError(f"conditions: '{MAIN}' and '{BASELINE}' are taken. Choose another name")
            if condition.against and condition.against not in conditions:
                raise ValueError(f"conditions.{name}.against: there is no condition '{condition.against}'")
            self.protocol_of(condition), self.generated_for(condition)
        return self

    def all_conditions(self) -> dict[str, Condition]:
        others = {name: condition for name, condition in self.conditions.items() if condition}
        return {MAIN: Condition(ablation=MAIN, against=None), **others}

    def protocol_of(self, condition: Condition) -> Protocol:
        return Protocol.model_validate(self.protocol.model_dump() | condition.protocol)

    def generated_for(self, condition: Condition) -> Generated | None:
        if self.environments and condition.generated is None:
            return None
        return Generated.model_validate(self.generated.model_dump() | (condition.generated or {}))

    def writers(self) -> list[str]:
        editors = [model for condition in self.all_conditions().values() for model in condition.models or self.models]
        return list(dict.fromkeys([*editors, *([self.judge.model] if self.judge else []), *self._endpoints()]))

    def image_editors(self) -> dict[str, Editor]:
        return self.images.used() if self.images else {}

    def _endpoints(self) -> list[str]:
        return [editor.model for editor in self.image_editors().values() if editor.model]

    def check(self, config: BaseConfig) -> None:
        config.require("models", self._endpoints(), "delegate.images.editors")
        if local := [name for name in self._endpoints() if config.models[name].backend != "remote"]:
            raise ValueError(f"delegate.images.editors: '{local[0]}' is no endpoint. Name a remote model")

    def source_names(self) -> list[str]:
        weights = [editor.source for editor in self.image_editors().values()]
        return [name for name in (self.environments, self.images and self.images.edits, *weights) if name]
