"""The jobs of the delegate study."""

from llm_decay.delegate.settings import Relays
from llm_decay.workflow.config import Config
from llm_decay.workflow.jobs import Job
from llm_decay.workflow.planner import Planner


def figures(config: Config) -> list[str]:
    return ["interactions"]


def parts(planner: Planner) -> list[Job]:
    """Each model's relays, scored."""
    study = planner.config.delegate
    environments = planner.job("environments", "environments", None, dataset=planner.source(study.environments))
    scored = []
    for model in study.models:
        shared = study.model_dump(include={"protocol", "sampling", "seed", "budget"})
        settings = Relays(name=model, model=planner.config.models[model], **shared)
        relays = planner.generation("relays", model, settings, environments=environments)
        scored.append(planner.job("score", model, None, relays=relays, environments=environments))
    return scored
