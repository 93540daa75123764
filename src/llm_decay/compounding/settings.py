"""The config of the compounding study. docs/compounding.md explains it."""

from typing import Any

from pydantic import Field

from llm_decay.core.config import StudySettings
from llm_decay.core.settings import Name, added

# Each arm's share of junk. The base arm has instruction tuning alone.
ARMS = {"base": None, "control": 0, "junk": 100}


def checkpoint_name(arm: str, seed: int) -> str:
    return f"{arm}-seed{seed}"


class Compounding(StudySettings):
    """It takes the first of brainrot.models and of brainrot.interventions, with all of brainrot.seeds."""

    telephone: dict[str, Any] = Field(description="Changes to the scale's `telephone`.")
    delegate: dict[str, Any] = Field(description="Changes to the scale's `delegate`.")
    embedding_model: Name = Field(description="A source: a sentence-transformers model.")
    by_seed: bool = added(False, "Score each seed's meaning apart, so that a finished seed needs no checkpoint again.")

    def source_names(self) -> list[str]:
        return [self.embedding_model]
