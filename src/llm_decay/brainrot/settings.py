"""The config of the brainrot study, and the parts of it that each step is given."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from llm_decay.settings import Count, Distinct, Name, Settings, Whole
from llm_decay.training.settings import Execution, Recipe, Training

Percent = Annotated[Whole, Field(le=100)]


class Selection(Settings):
    """The paper's M1: junk is short and popular, control is long and not."""

    text_column: str
    popularity_columns: Distinct[str] = Field(description="Their sum is a post's popularity.")
    junk_shorter_than: Count = Field(description="In tokens, with any start token.")
    control_longer_than: Count
    popular_above: Whole
    ascii_only: bool
    tokens_per_arm: Count
    seed: Whole

    @model_validator(mode="after")
    def _arms_differ(self) -> Self:
        if self.junk_shorter_than > self.control_longer_than + 1:
            raise ValueError("junk_shorter_than may not exceed control_longer_than")
        return self


class Mixture(Settings):
    junk_percent: Percent
    seed: Whole


class Tuning(Training):
    examples: Count


class Needles(Settings):
    items: Count
    haystack_words: Count


class Items(Settings):
    # The task that each file of questions is, in the order of the files.
    tasks: list[Name]
    questions_per_task: Count | None
    needles: Needles
    seed: Whole


class Scoring(Settings):
    batch_size: Count = Field(description="Fixed for all arms, because scores move with it.")
    chat_template: bool
    needle_reply_tokens: Count


class Evaluation(Scoring):
    model: Name
    arm: Literal["base", "trained"]
    junk_percent: Percent | None
    seed: Whole


class Brainrot(Settings):
    models: Distinct[Name]
    seeds: Distinct[Whole]
    corpus: Name = Field(description="A source: a table of posts.")
    selection: Selection
    junk_percents: Distinct[Percent] = Field(description="Each arm's share of junk, by tokens.")
    pretraining: Recipe
    instructions: Name = Field(description="A source with the columns instruction, output and, optionally, input.")
    instruction_count: Count
    tuning: Recipe
    execution: Execution
    questions: dict[Name, Name | None] = Field(
        description="Task name: a source with the columns query, choices and gold. null leaves a task out."
    )
    questions_per_task: Count | None = Field(description="null: all of them.")
    needles: Needles
    scoring: Scoring

    def question_sources(self) -> dict[str, str]:
        return {task: source for task, source in self.questions.items() if source}

    def source_names(self) -> list[str]:
        return [self.corpus, self.instructions, *self.question_sources().values()]
