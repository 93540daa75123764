"""Stage 2: instruction tuning."""

from pathlib import Path

from llm_decay.core.records import read_written
from llm_decay.core.step import Step
from llm_decay.models.loading import load_tokenizer
from llm_decay.models.prompts import Prompter
from llm_decay.training.examples import exchange
from llm_decay.training.settings import Training
from llm_decay.training.stage import train


def tune(weights: Path, instructions: Path, settings: Training, step: Step) -> None:
    """Tune on a sample of instructions, with the loss on the answers alone."""
    prompter, pairs = Prompter(load_tokenizer(weights)), read_written(instructions / "instructions.jsonl")
    train(weights, (exchange(prompter, pair["prompt"], pair["answer"]) for pair in pairs), settings, step)
