"""Work environments: a seed document, reversible edits, and distractors. Their files never touch the disk."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from llm_decay.errors import UserError
from llm_decay.provenance.step import Step
from llm_decay.records import Record, read_records, read_written, write_records

Files = dict[str, str]


class Instruction(BaseModel):
    text: str
    # The names or patterns of the files that the reply must hold.
    targets: list[str]


class EditPair(BaseModel):
    name: str
    forward: Instruction
    backward: Instruction


class Environment(BaseModel):
    name: str
    domain: str
    seed: Files
    distractors: Files
    edits: list[EditPair]


def prepare_environments(dataset: Path, step: Step) -> None:
    """Check a file in the layout of delegate52.jsonl, and write environments.jsonl."""
    found: dict[str, Environment] = {}
    for record in read_records(dataset, ["sample_id", "sample_type", "states", "files"]):
        environment = parse_environment(record)
        if environment.name in found:
            raise UserError(f"{record.where}: the sample_id '{environment.name}' is taken. Give each its own.")
        found[environment.name] = environment
    if not found:
        raise UserError(f"{dataset.name} holds no environment. Add at least one.")
    write_records((environment.model_dump() for environment in found.values()), step.out / "environments.jsonl")
    step.facts |= {
        "environments": len(found),
        "edit_pairs": sum(len(entry.edits) for entry in found.values()),
    }


def load_environments(prepared: Path) -> dict[str, Environment]:
    return {fields["name"]: Environment(**fields) for fields in read_written(prepared / "environments.jsonl")}


def parse_environment(record: Record) -> Environment:
    """Keys that the layout does not define are ignored."""
    try:
        states = {state["state_id"]: state for state in record.get("states")}
        start = states[(record.get("metadata") or {}).get("start_state", "basic_state")]
        files = record.get("files")
        environment = Environment(
            name=record.text("sample_id"),
            domain=record.text("sample_type"),
            seed=_under(start.get("solution_folder") or start["state_id"], files),
            distractors=_under("distractor_context", files),
            edits=[_pair(prompt, states[prompt["target_state"]], start) for prompt in start["prompts"]],
        )
    except (KeyError, IndexError, TypeError, AttributeError, ValidationError) as error:
        problem = f"it lacks {error}" if isinstance(error, KeyError) else "a field has the wrong form"
        raise UserError(
            f"{record.where}: not an environment, for {problem}. docs/config.md shows the layout."
        ) from error
    if not environment.seed or not environment.edits:
        raise UserError(f"{record.where}: an environment needs a seed file and at least one edit. Add them.")
    return environment


def _under(folder: str, files: Files) -> Files:
    prefix = f"{folder.rstrip('/')}/"
    return {name.removeprefix(prefix): text for name, text in files.items() if name.startswith(prefix)}


def _pair(prompt: dict[str, Any], state: dict[str, Any], start: dict[str, Any]) -> EditPair:
    inverses = {back["target_state"]: back["prompt"] for back in state["prompts"]}
    return EditPair(
        name=state["state_id"],
        forward=Instruction(text=prompt["prompt"], targets=state["context"]),
        backward=Instruction(text=inverses[start["state_id"]], targets=start["context"]),
    )
