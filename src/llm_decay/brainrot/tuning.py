"""Stage 2: instruction tuning."""

from pathlib import Path
from random import Random

from llm_decay.brainrot.settings import Tuning
from llm_decay.errors import UserError
from llm_decay.models.loading import load_tokenizer
from llm_decay.models.prompts import Prompter
from llm_decay.provenance.step import Step
from llm_decay.records import read_records
from llm_decay.seeds import derive_seed
from llm_decay.training.examples import exchange
from llm_decay.training.stage import train


def tune(weights: Path, instructions: Path, settings: Tuning, step: Step) -> None:
    """Tune on a sample of instructions in Alpaca's layout. All arms of a seed get the same sample."""
    pairs = [
        (f"{record.text('instruction')}\n{record.text('input')}".strip(), record.text("output"))
        for record in read_records(instructions, ["instruction", "output"])
        if record.text("output")
    ]
    if len(pairs) < settings.examples:
        raise UserError(
            f"There are {len(pairs):,} instructions with an output, and {settings.examples:,} are wanted. "
            "Use a larger source, or lower brainrot.instruction_count."
        )
    chosen = Random(derive_seed(settings.seed, "instructions")).sample(pairs, settings.examples)
    prompter = Prompter(load_tokenizer(weights))
    train(weights, (exchange(prompter, *pair) for pair in chosen), settings, step)
