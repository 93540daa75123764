from llm_decay.coins.settings import Flips

from llm_decay.core.jobs import Job
from llm_decay.core.planner import Planner


def parts(planner: Planner) -> list[Job]:
    study = planner.config.coins
    return [
        planner.job("flip", f"seed{seed}", Flips(seed=seed, flips=study.flips, bias=study.bias)) for seed in study.seeds
    ]
