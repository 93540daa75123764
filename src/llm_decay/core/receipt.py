"""The record that every step leaves: what went in, what came out, and what made it."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from llm_decay.core.errors import UserError


class Input(BaseModel):
    # Relative to the workflow's folder. A path outside it is cut down to its last part.
    path: str
    # The recipe of the step that made this input, if a step did.
    recipe: str | None
    sha256: dict[str, str]


class Receipt(BaseModel):
    format: Literal[1] = 1
    step: str
    # The hash of the step's settings, code and inputs. None if it was run by hand.
    recipe: str | None
    settings: dict[str, Any]
    inputs: dict[str, list[Input]]
    # The address and revision of each outside source behind this step, however many steps back.
    sources: dict[str, str]
    folder: str
    outputs: dict[str, str]
    # What the step itself reports: tokens, optimiser steps, device, reply statuses.
    facts: dict[str, Any]
    libraries: dict[str, str]
    commit: str | None
    uncommitted_changes: bool | None
    hardware: dict[str, Any]
    started: str
    seconds: float
    peak_memory_mb: int

    @property
    def name(self) -> str:
        return f"{self.step}-{self.recipe}"

    @property
    def work(self) -> float:
        """In seconds, with any training before a kill or on another machine."""
        return float(max(self.seconds, sum(stretch["seconds"] for stretch in self.facts.get("stretches", []))))


def read_receipt(path: Path) -> Receipt:
    try:
        return Receipt.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise UserError(
            f"{path} is damaged, or comes from a newer llm-decay. Upgrade, or restore it from a copy. "
            "Failing that, move its folder out of the way, and the job is run again."
        ) from error
