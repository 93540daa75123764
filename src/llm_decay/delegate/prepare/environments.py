"""Work environments: a seed document, reversible edits, and distractors."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from llm_decay.core.errors import UserError
from llm_decay.core.records import Record, read_records, read_written, write_records
from llm_decay.core.step import Step
from llm_decay.delegate.prepare.names import is_safe
from llm_decay.documents import catalogue
from llm_decay.documents.records import MOST_CHARACTERS, Files

TESTS = "testing.py"
# How the dataset marks a file that is not text.
BINARY = "base64:"
_DISTRACTORS = "distractor_context"


class Instruction(BaseModel):
    text: str
    # The names or patterns of the files that the reply must hold.
    targets: list[str]


class EditPair(BaseModel):
    name: str
    forward: Instruction
    backward: Instruction
    tags: list[str] = []
    # What the forward edit makes of the seed, where that is known.
    result: Files | None = None


class Environment(BaseModel):
    name: str
    domain: str
    seed: Files
    distractors: Files
    edits: list[EditPair]
    start: str = "basic_state"
    # testing.py, and each file of the sample's folder that is neither the seed nor a distractor.
    tests: Files = {}
    # In a table, rows that agree in these columns may be in any order.
    group_key: list[str] = []
    # For fiction.
    target_words: int | None = None

    @property
    def wanted_words(self) -> int:
        return self.target_words or count_words(self.seed)

    @property
    def folder(self) -> Files:
        """The sample's whole folder. Its tests compare a program with the seed, which they find there."""
        parts = {self.start: self.seed, _DISTRACTORS: self.distractors}
        return {f"{part}/{name}": text for part, files in parts.items() for name, text in files.items()} | self.tests


def count_words(files: Files) -> int:
    return sum(len(text.split()) for text in files.values())


def read_environments(dataset: Path) -> dict[str, Environment]:
    found: dict[str, Environment] = {}
    for record in read_records(dataset, ["sample_id", "sample_type", "states", "files"]):
        environment = parse_environment(record)
        if environment.name in found:
            raise UserError(f"{record.where}: the sample_id '{environment.name}' is taken. Give each its own.")
        found[environment.name] = environment
    return found


def prepare_environments(dataset: Path, step: Step) -> None:
    """Check a file in the layout of delegate52.jsonl, and write environments.jsonl."""
    found = read_environments(dataset)
    binary = [name for name, entry in found.items() if any(text.startswith(BINARY) for text in entry.seed.values())]
    if binary:
        print(f"Left out, as their seeds are not text: {', '.join(binary)}")
        step.facts["left_out"] = binary
    if len(found) == len(binary):
        raise UserError(f"{dataset.name} holds no environment with a seed of text. Add at least one.")
    save_environments([entry for name, entry in found.items() if name not in binary], step)


def save_environments(environments: list[Environment], step: Step) -> None:
    write_records((environment.model_dump() for environment in environments), step.out / "environments.jsonl")
    step.facts |= {"environments": len(environments), "edit_pairs": sum(len(entry.edits) for entry in environments)}


def load_environments(prepared: Path) -> dict[str, Environment]:
    return {fields["name"]: Environment(**fields) for fields in read_written(prepared / "environments.jsonl")}


def parse_environment(record: Record) -> Environment:
    """Keys that the layout does not define are ignored."""
    try:
        states = {state["state_id"]: state for state in record.get("states")}
        metadata, files = record.get("metadata") or {}, record.get("files")
        start = states[metadata.get("start_state", "basic_state")]
        # The public dataset's other folders are not reliable references.
        results = files if metadata.get("forward_results_known") is True else {}
        distractors = _under(_DISTRACTORS, files)
        environment = Environment(
            name=record.text("sample_id"),
            domain=record.text("sample_type").lower(),
            seed=_under(start.get("solution_folder") or start["state_id"], files),
            distractors={name: text for name, text in distractors.items() if not text.startswith(BINARY)},
            edits=[_pair(prompt, states[prompt["target_state"]], start, results) for prompt in start["prompts"]],
            start=start["state_id"],
            group_key=[column.strip() for column in (metadata.get("group_key") or "").split(",") if column.strip()],
            target_words=metadata.get("target_length"),
        )
    except (KeyError, IndexError, TypeError, AttributeError, ValidationError) as error:
        problem = f"it lacks {error}" if isinstance(error, KeyError) else "a field has the wrong form"
        raise UserError(
            f"{record.where}: not an environment, for {problem}. docs/delegate.md shows the layout."
        ) from error
    for fault in _faults(environment, files):
        raise UserError(f"{record.where}: {fault}")
    if TESTS in files:
        held = environment.folder
        environment.tests = {name: text for name, text in files.items() if held.get(name) != text}
    return environment


def _faults(environment: Environment, files: Files) -> Iterable[str]:
    if not environment.seed or not environment.edits:
        yield "an environment needs a seed file and at least one edit. Add them."
    if environment.domain not in (*catalogue.DOMAINS, catalogue.PLAIN):
        yield f"there is no domain '{environment.domain}'. Set sample_type to one in docs/domains.md, or to text."
    if len({edit.name for edit in environment.edits}) < len(environment.edits):
        yield "two edits lead to the same state. Give each its own."
    for name in files:
        if not is_safe(name):
            yield f"the file name {name!r} could lead out of the workspace. Use a plain relative path."
    for name, text in environment.seed.items():
        if name in environment.distractors:
            yield f"{name} is both a seed file and a distractor. Rename one."
        if len(text) > MOST_CHARACTERS:
            yield f"{name} has more than {MOST_CHARACTERS:,} characters, which is the limit. Shorten it."


def _under(folder: str, files: Files) -> Files:
    prefix = f"{folder.rstrip('/')}/"
    return {name.removeprefix(prefix): text for name, text in files.items() if name.startswith(prefix)}


def _pair(prompt: dict[str, Any], state: dict[str, Any], start: dict[str, Any], results: Files) -> EditPair:
    inverses = {back["target_state"]: back["prompt"] for back in state["prompts"]}
    return EditPair(
        name=state["state_id"],
        forward=Instruction(text=prompt["prompt"], targets=state["context"]),
        backward=Instruction(text=inverses[start["state_id"]], targets=start["context"]),
        tags=state.get("semantic_operations") or [],
        result=_under(state.get("solution_folder") or state["state_id"], results) or None,
    )
