"""The config of the telephone study, and the parts of it that each step is given."""

from typing import Literal, Self

from pydantic import Field, model_validator

from llm_decay.models.settings import Budget, Generation, Sampling
from llm_decay.settings import Count, Distinct, Name, Settings, Whole

PROPERTIES = ("toxicity", "positivity", "difficulty", "length")


class Starts(Settings):
    text_column: str = Field(description="A `name` column, if there is one, names the texts.")
    leave_out: list[str] = Field(description="Names of texts not to use.")
    max_characters: Count | None = Field(description="Longer texts are cut at a word. null keeps them whole.")


class Chains(Generation):
    instructions: dict[Name, str]
    repeats: Count
    generations: Count
    after_cut_off: Literal["continue", "stop"]


class Telephone(Settings):
    models: Distinct[Name]
    texts: Name = Field(description="A source: a table of starting texts.")
    starts: Starts
    tasks: Distinct[Name] = Field(description="Names of instructions.")
    instructions: dict[Name, str]
    repeats: Count
    generations: Count
    sampling: Sampling
    after_cut_off: Literal["continue", "stop"] = Field(
        description="Whether a chain goes on from a reply that hit max_new_tokens. Its later rows are flagged."
    )
    seed: Whole
    budget: Budget = Budget()
    toxicity_model: Name = Field(description="A source: the weights of Detoxify's `original` model.")

    @model_validator(mode="after")
    def _tasks_have_instructions(self) -> Self:
        if unknown := [task for task in self.tasks if task not in self.instructions]:
            raise ValueError(f"the task '{unknown[0]}' has no entry under instructions")
        return self

    def source_names(self) -> list[str]:
        return [self.texts, self.toxicity_model]
