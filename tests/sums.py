"""Small runs for the arithmetic study."""

from functools import cache

import numpy as np

from llm_decay.arithmetic.prepare.datasets import TASKS
from llm_decay.arithmetic.run.hyperparameters import hyperparameters_of
from llm_decay.core.merging import merged
from llm_decay.workflow.config import load_config

SMALL = {
    "data": {"train": 300, "validation": 0, "test": 60, "special": 20, "information": 0, "disjoint": True},
    "model": {"layers": 2, "heads": 2, "width": 16, "dropout": 0},
    "training": {"steps": 40, "batch_size": 16, "warmup_steps": 5},
    "evaluation": {"every": 10, "early_until": 0},
}


@cache
def paper():
    return load_config({"scale": "paper"}).arithmetic.model_dump()


def hparams(arm="plain", **changes):
    """One of the paper's arms, shrunk."""
    return hyperparameters_of(paper() | {"arms": {arm: merged(merged(paper()["arms"][arm], SMALL), changes)}}, arm, 0)


def tokens(task, *texts):
    vocabulary, width = TASKS[task.name].vocabulary(task), max(map(len, texts))
    return np.array([[vocabulary.index(character) for character in text.ljust(width, "_")] for text in texts], np.uint8)
