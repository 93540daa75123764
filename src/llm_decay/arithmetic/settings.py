"""The config of the arithmetic study. docs/arithmetic.md explains it."""

from functools import partial
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from llm_decay.arithmetic.run.hyperparameters import (
    Architecture,
    Hyperparameters,
    Optimisation,
    Splits,
    Testing,
    build,
    hyperparameters_of,
)
from llm_decay.arithmetic.run.settings import CHECKPOINTS_HAVE_NO_EFFECT
from llm_decay.core.config import BaseConfig, StudySettings
from llm_decay.core.merging import merged
from llm_decay.core.settings import Count, Distinct, Name, Settings, Whole, added
from llm_decay.models.settings import Budget, Generation, Sampling


class Asking(Settings):
    instruction: str = Field(description="It follows the question, after a blank line.")
    sampling: Sampling


class WordProblems(Asking):
    """Extended-GSM."""

    models: list[Name] = []
    problems: Name = Field(description="A source: a YAML file of templates.")
    first: Count | None = Field(description="Use only this many of them. null uses all.")
    clauses: Distinct[Whole] = Field(description="How many clauses are added.")
    changes: dict[Name, dict[str, Any]] = Field(default={}, description="For a model: its own instruction or sampling.")
    budget: Budget = Budget()

    @model_validator(mode="after")
    def _changes_fit(self) -> Self:
        for model in self.changes:
            self.asking(model)
        return self

    def asking(self, model: str) -> Asking:
        return Asking.model_validate(
            merged(self.model_dump(include=set(Asking.model_fields)), self.changes.get(model, {}))
        )


class Questions(Generation):
    """What the step that asks one model is told."""

    first: Count | None
    clauses: list[Whole]
    instruction: str


class Arithmetic(StudySettings):
    use: list[Name] = Field(description="The arms to train.")
    seeds: Distinct[Whole]
    first_seeds: dict[Name, Count] = added({}, "For an arm that needs fewer seeds: how many of the first it takes.")
    data: Annotated[Splits, BeforeValidator(partial(build, Splits))]
    model: Annotated[Architecture, BeforeValidator(partial(build, Architecture))]
    training: Annotated[Optimisation, BeforeValidator(partial(build, Optimisation))]
    evaluation: Annotated[Testing, BeforeValidator(partial(build, Testing))]
    arms: dict[Name, Annotated[dict[str, Any], CHECKPOINTS_HAVE_NO_EFFECT]] = Field(
        description="Each has a `task`, a `group`, and its changes to the four sections above: see hparams.py."
    )
    by_hand: str | None = Field(
        default=None,
        description="A folder that scripts/arithmetic_by_hand.py wrote. Its runs are taken, and none trained.",
    )
    gsm: WordProblems

    @model_validator(mode="after")
    def _arms_are_whole(self) -> Self:
        if len(set(self.use)) < len(self.use):
            raise ValueError("use: each arm may appear only once")
        if unknown := [arm for arm in self.first_seeds if arm not in self.arms]:
            raise ValueError(f"first_seeds: the arm '{unknown[0]}' has no entry under arms")
        if not (self.runs() or self.gsm.models):
            raise ValueError("there is nothing to run. Name an arm under `use`, or a model under gsm.models")
        return self

    def runs(self) -> list[Hyperparameters]:
        """Seed by seed, so that a run cut short has whole seeds."""
        study = self.model_dump()
        return [
            hyperparameters_of(study, arm, seed)
            for seed in self.seeds
            for arm in self.use
            if seed in self.seeds[: self.first_seeds.get(arm)]
        ]

    recipes = runs  # Its name in the release ffb9a06.

    @property
    def models(self) -> list[str]:
        return self.gsm.models

    def check(self, config: BaseConfig) -> None:
        config.require("models", self.gsm.changes, "arithmetic.gsm.changes")

    def source_names(self) -> list[str]:
        tuned = [hparams.pretrained for hparams in self.runs() if hparams.pretrained]
        return [*dict.fromkeys(tuned), *([self.gsm.problems] if self.models else [])]
