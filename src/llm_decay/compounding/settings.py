"""The config of the compounding study. docs/compounding.md explains it."""

from typing import Any

from pydantic import Field

from llm_decay.settings import Name, Settings

# Each arm's share of junk. The base arm has instruction tuning alone.
ARMS = {"base": None, "control": 0, "junk": 100}


def checkpoint_name(arm: str, seed: int) -> str:
    return f"{arm}-seed{seed}"


class Compounding(Settings):
    """It takes the first of brainrot.models and of brainrot.interventions, with all of brainrot.seeds."""

    telephone: dict[str, Any] = Field(description="Changes to the scale's `telephone`.")
    delegate: dict[str, Any] = Field(description="Changes to the scale's `delegate`.")
    embedding_model: Name = Field(description="A source: a sentence-transformers model.")
