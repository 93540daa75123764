"""How much of the seed is left after each round trip."""

from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from llm_decay.delegate.environments import Environment, Files, load_environments
from llm_decay.delegate.formats import Entry, entries_of
from llm_decay.models.interface import Status
from llm_decay.provenance.hashing import hash_value
from llm_decay.provenance.step import Step
from llm_decay.records import read_written
from llm_decay.tables import write_table


@dataclass(frozen=True)
class Comparison:
    """The seed's records are kept, altered or missing. Invented ones were never in it. Order is not scored."""

    kept: int
    altered: int
    missing: int
    invented: int

    @property
    def score(self) -> float:
        """Losing K of N records costs K/N."""
        records = self.kept + self.altered + self.missing + self.invented
        return self.kept / records if records else 1.0


def compare(reference: Files, candidate: Files) -> Comparison:
    before, after = _entries(reference), _entries(candidate)
    lost, new = (
        Counter((name, entry.key) for name, entry in side.elements()) for side in (before - after, after - before)
    )
    altered = (lost & new).total()
    return Comparison((before & after).total(), altered, lost.total() - altered, new.total() - altered)


def _entries(files: Files) -> Counter[tuple[str, Entry]]:
    return Counter((name, entry) for name, text in files.items() for entry in entries_of(name, text))


def score_interaction(interaction: dict[str, Any], environment: Environment) -> dict[str, Any]:
    """Only a backward step has a reference. The row keeps a hash of the files, and not the files."""
    row = {key: value for key, value in interaction.items() if key != "files"} | {
        "sha256": hash_value(interaction["files"])
    }
    if row["direction"] == "forward" or row["status"] != Status.OK:
        return row | dict.fromkeys(["score", "kept", "altered", "missing", "invented"])
    comparison = compare(environment.seed, interaction["files"])
    return row | {"score": comparison.score} | asdict(comparison)


def score(relays: Path, environments: Path, step: Step) -> None:
    """Write delegate_steps.csv: each interaction, scored against the seed after every round trip."""
    by_name = load_environments(environments)
    rows = [score_interaction(entry, by_name[entry["environment"]]) for entry in read_written(relays / "relays.jsonl")]
    write_table(pd.DataFrame(rows), step.out / "delegate_steps.csv")
