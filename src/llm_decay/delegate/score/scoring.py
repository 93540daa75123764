"""A row for each interaction: whether its edit was made, or how much of the seed is left."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_value
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.delegate.prepare.environments import Environment, load_environments
from llm_decay.delegate.score import forward
from llm_decay.delegate.score.history import Turn, read_turns
from llm_decay.delegate.score.surface import features, generic_metrics
from llm_decay.delegate.settings import Scoring
from llm_decay.documents.comparing import Comparison, compare
from llm_decay.documents.matching import OUTCOMES
from llm_decay.documents.readers.tables import ties_in_any_order
from llm_decay.documents.records import Files, PastLimit
from llm_decay.models.interface import Status

_MEASURES = ["changed", "stashed", "attempted", "made", "score", "paper_like", *OUTCOMES]
_MEASURES += ["length_ratio", "rouge_l", "character_ratio"]


def against_seed(environment: Environment, files: Files) -> Comparison:
    """Files that are past a limit count as no files: a model's output must not stop the scoring of the rest."""
    arrange = ties_in_any_order(environment.group_key) if environment.group_key else list
    try:
        return compare(environment.domain, environment.seed, files, arrange)
    except PastLimit as error:
        if not files:
            raise UserError(f"{environment.name}: {error}") from error
        return against_seed(environment, {})


def _forward(turn: Turn) -> dict[str, float | None]:
    changed = forward.changed(turn.before, turn.after)
    stashed = forward.stashed(turn.before, turn.after, turn.pair.forward.targets)
    attempted = turn.row["targets_met"] and changed and not stashed
    made = None
    if result := turn.pair.result:
        try:
            made = int(attempted and forward.made(turn.environment.domain, turn.environment.seed, result, turn.after))
        except PastLimit:
            made = 0
    return {"changed": int(changed), "stashed": int(stashed), "attempted": int(attempted), "made": made}


def _backward(turn: Turn) -> dict[str, float | None]:
    found = against_seed(turn.environment, turn.after)
    # The authors give no score to a reply that lacks the files asked for.
    scores = {"score": found.score, "paper_like": found.paper_like if turn.row["targets_met"] else None}
    return {**scores, **found.counts, **generic_metrics(turn.environment.seed, turn.after)}


def score_turns(turns: Iterable[Turn]) -> pd.DataFrame:
    """A row keeps a hash of the files, and not the files."""
    rows = []
    for turn in turns:
        row: dict[str, Any] = turn.row | {"tags": " ".join(turn.pair.tags), "sha256": hash_value(turn.after)[:16]}
        row |= dict.fromkeys(_MEASURES)
        if row["status"] == Status.OK:
            row |= _forward(turn) if row["direction"] == "forward" else _backward(turn)
        rows.append(row)
    return pd.DataFrame(rows).astype(dict.fromkeys(_MEASURES, float))


def score(relays: Path, environments: Path, settings: Scoring, step: Step) -> None:
    """Write delegate_steps.csv, and delegate_documents.csv with the features of each seed."""
    steps = score_turns(read_turns(relays, environments)).assign(**settings.model_dump())
    write_table(steps, step.out / "delegate_steps.csv", digits=6)
    documents = []
    for name, environment in load_environments(environments).items():
        if name in set(steps["environment"]):
            itself = against_seed(environment, environment.seed)
            print(*(f"{name}: {warning}\n" for warning in itself.warnings), end="", sep="")
            facts = {"records": len(itself.changes), "parses": not itself.warnings, **features(environment.seed)}
            documents.append(
                {"model": steps["model"][0], "condition": steps["condition"][0], "environment": name} | facts
            )
    write_table(pd.DataFrame(documents), step.out / "delegate_documents.csv", digits=6)
