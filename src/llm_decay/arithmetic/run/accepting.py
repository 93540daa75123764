"""Takes a run by hand from its tables and receipt, where its state.pt stayed on the other machine."""

import json
import shutil
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from llm_decay.arithmetic.prepare.datasets import fingerprint, load_sets
from llm_decay.arithmetic.prepare.draw import EXAMPLES
from llm_decay.arithmetic.run.settings import Run
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_file
from llm_decay.core.step import Step

_AGAIN = "Copy the folder again, or run scripts/arithmetic_by_hand.py once more where state.pt is."


class Stretch(BaseModel, extra="allow"):
    device: str
    seconds: float


class ByHand(BaseModel):
    """The receipt.json that `train_slice` writes."""

    format: Literal[1]
    hyperparameters: dict[str, Any]
    examples: str
    tested: int
    stretches: list[Stretch]
    outputs: dict[str, str]


def accept(examples: Path, made: Path, tables: list[Path], settings: Run, step: Step) -> None:
    """Copy the tables, if the receipt `made` has their hashes, these hyperparameters and these examples."""
    try:
        receipt = ByHand.model_validate_json(made.read_bytes())
    except ValidationError as error:
        raise UserError(f"{made} is damaged, or comes from a newer llm-decay. {_AGAIN}") from error
    wanted = json.loads(json.dumps(asdict(replace(settings.recipe, checkpoint_seconds=0))))
    if changed := [name for name, value in wanted.items() if receipt.hyperparameters.get(name) != value]:
        raise UserError(
            f"{made.parent} was trained with another `{changed[0]}`: {receipt.hyperparameters.get(changed[0])}. "
            "Give the workflow the config that it had."
        )
    if receipt.examples != fingerprint(load_sets(examples / EXAMPLES)):
        raise UserError(f"{made.parent} was trained on other examples. Use the version of NumPy that drew them.")
    given = {table.name: table for table in tables}
    for name, sha256 in receipt.outputs.items():
        if name not in given or hash_file(given[name]) != sha256:
            raise UserError(f"{made.parent / name} is missing, or is not what the run wrote. {_AGAIN}")
        shutil.copyfile(given[name], step.out / name)
    step.facts |= {
        "device": ", ".join(dict.fromkeys(stretch.device for stretch in receipt.stretches)),
        "samples": receipt.tested * settings.recipe.training.batch_size,
        "stretches": [stretch.model_dump() for stretch in receipt.stretches],
    }
