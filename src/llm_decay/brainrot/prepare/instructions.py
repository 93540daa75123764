"""The sample of instructions that all arms of a seed are tuned on."""

from pathlib import Path
from random import Random

from llm_decay.brainrot.prepare.settings import Sample
from llm_decay.core.errors import UserError
from llm_decay.core.records import read_records, write_records
from llm_decay.core.seeds import derive_seed
from llm_decay.core.step import Step


def sample_instructions(source: Path, settings: Sample, step: Step) -> None:
    """Write instructions.jsonl, from a table in Alpaca's layout. A larger sample holds every smaller one."""
    pairs = [
        {"prompt": f"{record.text('instruction')}\n{record.text('input')}".strip(), "answer": record.text("output")}
        for record in read_records(source, ["instruction", "output"])
        if record.text("output")
    ]
    if len(pairs) < settings.examples:
        raise UserError(
            f"There are {len(pairs):,} instructions with an output, and {settings.examples:,} are wanted. "
            "Use a larger source, or lower brainrot.instruction_count or the wash-out's sizes."
        )
    Random(derive_seed(settings.seed, "instructions")).shuffle(pairs)
    write_records(pairs[: settings.examples], step.out / "instructions.jsonl")
