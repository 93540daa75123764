"""The jobs of the arithmetic study."""

from itertools import product

from llm_decay.arithmetic.settings import Run
from llm_decay.workflow.config import Config
from llm_decay.workflow.jobs import Job
from llm_decay.workflow.planner import Planner


def figures(config: Config) -> list[str]:
    return ["digits"]


def parts(planner: Planner) -> list[Job]:
    """One model per output format and seed, all on the same sums."""
    study = planner.config.arithmetic
    sums = planner.job("sums", "sums", study.data)
    shared = study.model_dump(include={"model", "training", "evaluation"})
    return [
        planner.job("train", f"{format}-seed{seed}", Run(format=format, seed=seed, **shared), gpus=1, sums=sums)
        for format, seed in product(study.formats, study.seeds)
    ]
