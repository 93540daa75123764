"""Reads relays back, each interaction with what it started from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from llm_decay.core.records import read_written
from llm_decay.delegate.prepare.environments import EditPair, Environment, load_environments
from llm_decay.documents.records import Files
from llm_decay.models.interface import Status

# The columns that name one interaction.
KEY = ["model", "condition", "environment", "repeat", "interaction"]


@dataclass(frozen=True)
class Turn:
    row: dict[str, Any]
    before: Files
    after: Files
    environment: Environment

    @property
    def pair(self) -> EditPair:
        return next(pair for pair in self.environment.edits if pair.name == self.row["edit"])

    @property
    def key(self) -> dict[str, Any]:
        return {column: self.row[column] for column in KEY}

    @property
    def ends_a_round_trip(self) -> bool:
        return bool(self.row["direction"] == "backward" and self.row["status"] == Status.OK)


def turns_of(interactions: Iterable[dict[str, Any]], environments: dict[str, Environment]) -> Iterator[Turn]:
    """`interactions` come relay by relay."""
    files: Files = {}
    for entry in interactions:
        environment = environments[entry["environment"]]
        before, files = environment.seed if entry["interaction"] == 1 else files, entry["files"]
        yield Turn({key: value for key, value in entry.items() if key != "files"}, before, files, environment)


def read_turns(relays: Path, environments: Path) -> Iterator[Turn]:
    return turns_of(read_written(relays / "relays.jsonl"), load_environments(environments))
