"""Reads the files results_<domain>_<model>.jsonl that DELEGATE-52's run_relay.py writes."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.core.records import Record, read_records
from llm_decay.delegate.settings import MAIN
from llm_decay.outside.layout import Cells

_KEYS = ["sample_id", "sample_type", "model_name", "round_trip_num", "round_trip_direction", "rid_chain", "evaluation"]


def authors_output(source: Path) -> Cells | None:
    paths = [path for path in (sorted(source.glob("*.jsonl")) if source.is_dir() else [source]) if _is_theirs(path)]
    if not paths:
        return None
    steps = pd.DataFrame(_step(record) for path in paths for record in read_records(path, _KEYS)).set_index("where")
    tools, distractors = steps.pop("tools"), steps.pop("distractors")
    # With both settings, main is the one without distractors, as in our runs.
    distracted = distractors & (distractors.nunique() > 1)
    plain = distracted.map({True: "distractors", False: MAIN})
    with_tools = distracted.map({True: "tools-distractors", False: "tools"})
    return steps.assign(condition=plain.mask(tools, with_tools))


def _is_theirs(path: Path) -> bool:
    with suppress(UserError, StopIteration):
        return path.suffix == ".jsonl" and bool(next(read_records(path, ["rid_chain"])))
    return False


def _step(record: Record) -> dict[str, Any]:
    chain, evaluation = record.get("rid_chain"), record.get("evaluation")
    if not (isinstance(chain, list) and chain and isinstance(evaluation, dict)):
        raise UserError(f"{record.where}: rid_chain must be a list of replies' ids, and evaluation an object.")
    is_back = record.text("round_trip_direction") == "backward"
    return {
        "where": record.where,
        "model": record.text("model_name").removeprefix("agentic-"),
        "environment": record.text("sample_id"),
        "domain": record.text("sample_type"),
        # A relay is known by its first reply.
        "repeat": chain[0],
        "interaction": 2 * record.count("round_trip_num") - (not is_back),
        "score": evaluation.get("score") if is_back else None,
        "tools": record.get("agentic_num_turns") is not None,
        "distractors": bool(record.get("distractor_included")),
    }
