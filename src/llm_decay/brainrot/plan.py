"""The jobs of the brainrot study."""

from itertools import product

from llm_decay.brainrot.settings import Evaluation, Items, Mixture, Tuning
from llm_decay.training.settings import Training
from llm_decay.workflow.config import Config
from llm_decay.workflow.jobs import Job
from llm_decay.workflow.planner import Planner


def figures(config: Config) -> list[str]:
    return ["dose"]


def parts(planner: Planner) -> list[Job]:
    """One evaluation per model, seed and arm. The base arm is instruction tuning alone."""
    study, gpus = planner.config.brainrot, planner.config.brainrot.execution.processes
    tasks = study.question_sources()
    wanted = Items(
        tasks=list(tasks),
        questions_per_task=study.questions_per_task,
        needles=study.needles,
        seed=study.selection.seed,
    )
    items = planner.job("items", "items", wanted, questions=[planner.source(name) for name in tasks.values()])
    evaluations = []
    for model, seed, percent in product(study.models, study.seeds, [None, *study.junk_percents]):
        name = f"{model}-{'base' if percent is None else f'junk{percent}'}-seed{seed}"
        weights = planner.weights(model)
        if percent is not None:
            pools = planner.job("select", model, study.selection, corpus=planner.source(study.corpus), weights=weights)
            texts = planner.job("mix", name, Mixture(junk_percent=percent, seed=seed), pools=pools)
            training = Training(recipe=study.pretraining, execution=study.execution, seed=seed)
            weights = planner.job("pretrain", name, training, gpus=gpus, weights=weights, texts=texts)
        tuning = Tuning(recipe=study.tuning, execution=study.execution, seed=seed, examples=study.instruction_count)
        tuned = planner.job(
            "tune", name, tuning, gpus=gpus, weights=weights, instructions=planner.source(study.instructions)
        )
        arm = {
            "model": model,
            "arm": "base" if percent is None else "trained",
            "junk_percent": percent,
            "seed": seed,
        }
        evaluation = Evaluation.model_validate(study.scoring.model_dump() | arm)
        evaluations.append(planner.job("evaluate", name, evaluation, gpus=1, weights=tuned, items=items))
    return evaluations
