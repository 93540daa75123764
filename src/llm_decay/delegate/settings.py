"""The config of the delegate study, and the parts of it that each step is given."""

from pydantic import Field

from llm_decay.models.settings import Budget, Generation, Sampling
from llm_decay.settings import Count, Distinct, Name, Settings, Whole


class Protocol(Settings):
    round_trips: Count = Field(description="Each is two interactions: an edit and its inverse.")
    repeats: Count = Field(description="Relays per environment, each with its own schedule.")
    distractors: bool
    accept_unnamed_file: bool = Field(
        description="Where one file is asked for and the reply names none, take its first block, or all of it."
    )


class Relays(Generation):
    protocol: Protocol


class Delegate(Settings):
    models: Distinct[Name]
    environments: Name = Field(description="A source in the layout of delegate52.jsonl.")
    protocol: Protocol
    sampling: Sampling
    seed: Whole
    budget: Budget = Budget()

    def source_names(self) -> list[str]:
        return [self.environments]
