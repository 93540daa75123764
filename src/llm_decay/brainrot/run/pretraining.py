"""Stage 1: continual pre-training on an arm's posts."""

import json
from pathlib import Path

from llm_decay.core.records import read_written
from llm_decay.core.step import Step
from llm_decay.models.loading import load_tokenizer
from llm_decay.training.examples import document
from llm_decay.training.settings import Training
from llm_decay.training.stage import train


def pretrain(weights: Path, texts: Path, settings: Training, step: Step) -> None:
    """Train on one arm. Each text and an end token are one example, unless the arm packs them."""
    end = load_tokenizer(weights).eos_token_id
    hparams = settings.recipe.model_copy(update=json.loads((texts / "batching.json").read_text()))
    examples = (document(text["ids"], end) for text in read_written(texts / "texts.jsonl"))
    train(weights, examples, settings.model_copy(update={"recipe": hparams}), step)
