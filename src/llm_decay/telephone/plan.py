"""The jobs of the telephone study."""

from llm_decay.telephone.settings import Chains
from llm_decay.workflow.jobs import Job
from llm_decay.workflow.planner import Planner

FIGURES = ["generations", "attractors"]


def parts(planner: Planner) -> list[Job]:
    """Each model's chains, scored. One job holds all of a model's tasks, so that they share its batches."""
    study = planner.config.telephone
    starts = planner.job("starts", "starts", study.starts, texts=planner.source(study.texts))
    scored = []
    for model in study.models:
        settings = Chains(
            name=model,
            model=planner.config.models[model],
            instructions={task: study.instructions[task] for task in study.tasks},
            **study.model_dump(include={"sampling", "seed", "budget", "repeats", "generations", "after_cut_off"}),
        )
        chains = planner.generation("chains", model, settings, starts=starts)
        scored.append(
            planner.job("score", model, None, gpus=1, chains=chains, toxicity=planner.source(study.toxicity_model))
        )
    return scored
