"""Reads the folder Results/ as the authors' code writes it, with any models, tasks, texts and number of chains."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.outside.layout import Cells
from llm_decay.telephone.score.pickles import unpickle_numbers
from llm_decay.telephone.score.properties import PAPER_PROPERTIES
from llm_decay.telephone.score.release_names import arm_of


def authors_output(source: Path) -> Cells | None:
    """`source` is Results/, the folder above it, or one model's folder in it."""
    for runs in ("Results/*/", "*/", ""):
        paths = [path for name in PAPER_PROPERTIES for path in source.glob(f"{runs}*/{name}/*.pkl")]
        if paths:
            texts = sorted({(path.resolve().parents[1], path.stem) for path in paths})
            lengths = {start: _first_length(task, start) for start, task in {one: task for task, one in texts}.items()}
            return pd.concat(_chains(task, start, lengths[start]) for task, start in texts)
    return None


def _first_length(task: Path, start: str) -> float:
    """Their rows of lengths begin at generation 1. Any chain from the same text has generation 0."""
    for path in sorted(task.parents[1].glob("*/*")):
        for chain in (path / start).glob("seed_*/output0.json"):
            try:
                return len(json.loads(chain.read_bytes())["initial_story"])
            except (ValueError, KeyError, TypeError) as error:
                raise UserError(f"{chain} is not a chain with an initial_story ({error!r}). Restore it.") from error
    return np.nan


def _chains(task: Path, start: str, first_length: float) -> Cells:
    paths = {name: path for name in PAPER_PROPERTIES if (path := task / name / f"{start}.pkl").is_file()}
    where = f"{task.parent.name}/{task.name}/*/{start}.pkl"
    try:
        values = {name: np.array(unpickle_numbers(path.read_bytes(), where), float) for name, path in paths.items()}
        if "length" in values:
            values["length"] = np.insert(values["length"], 0, first_length, axis=1)
        scores, arm = np.stack(list(values.values()), axis=-1), arm_of(task.parent.name)
        repeat, generation = np.indices(scores.shape[:-1]).reshape(2, -1)
        rows = pd.DataFrame(scores.reshape(len(repeat), -1), [where] * len(repeat), list(values))
    except (ValueError, TypeError) as error:
        raise UserError(
            f"{where} must each hold a row of numbers for every chain, all of one length, "
            f"but for the lengths, which have no generation 0 ({error})."
        ) from error
    if "length" in rows:
        # Their code scores a blank reply as if it were a text.
        rows = rows.mask(rows["length"] == 0, axis=0)
    return rows.assign(**arm, task=task.name, start=start, repeat=repeat, generation=generation)
