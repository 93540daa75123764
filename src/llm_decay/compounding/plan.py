"""The jobs of the compounding study. All but one belong to the rules of other studies."""

from itertools import product

from llm_decay.brainrot.prepare.settings import Arm
from llm_decay.brainrot.run import plan as training_plan
from llm_decay.compounding.settings import ARMS, checkpoint_name
from llm_decay.core.config import BaseConfig
from llm_decay.core.jobs import Job
from llm_decay.core.merging import merged
from llm_decay.core.planner import Planner
from llm_decay.delegate import plan as delegate
from llm_decay.telephone import plan as telephone


def figures(config: BaseConfig) -> list[str]:
    return ["courses", "gaps"]


def _arms(config: BaseConfig) -> dict[str, Arm]:
    study = config.brainrot
    return {
        checkpoint_name(name, seed): Arm(model=study.models[0], seed=seed, experiment="base")
        if percent is None
        else Arm(
            model=study.models[0],
            seed=seed,
            experiment="dose",
            intervention=study.interventions[0],
            junk_percent=percent,
        )
        for seed, (name, percent) in product(study.seeds, ARMS.items())
    }


def derived(config: BaseConfig) -> BaseConfig:
    """The config in which the checkpoints are the models of the telephone and delegate studies."""
    whole, names = config.model_dump(mode="json"), list(_arms(config))
    changes = {
        "models": dict.fromkeys(names, whole["models"][config.brainrot.models[0]]),
        "telephone": config.compounding.telephone
        | {"models": names, "embedding_model": None, "meaning": False, "bayes": None},
        "delegate": config.compounding.delegate | {"models": names, "judge": None},
    }
    whole["delegate"] |= {"conditions": {}, "images": None}
    return config.checked(merged(whole, changes))


def parts(planner: Planner) -> list[Job]:
    """The checkpoints are the brainrot study's own jobs, so whichever study runs second finds them trained."""
    config, trained = planner.config, {}
    for name, arm in _arms(config).items():
        checkpoint = training_plan.checkpoint(Planner(config, "brainrot"), arm, ())
        assert isinstance(checkpoint, Job)
        trained[name] = checkpoint
    within = derived(config).model_copy(update={"scale": f"{config.scale}/{planner.study}"})
    texts = telephone.parts(Planner(within, "telephone", trained))
    chains = [job for scored in texts for job in scored.upstream() if job.step == "telephone_chains"]
    embedder = planner.source(config.compounding.embedding_model)
    groups = {"chains": chains}
    if config.compounding.by_seed:
        seed_of = {name: arm.seed for name, arm in _arms(config).items()}
        groups = {f"seed{seed}": [job for job in chains if seed_of[str(job.name)] == seed] for seed in seed_of.values()}
    meanings = [
        planner.job("meaning", name, None, gpus=1, chains=own, embedder=embedder) for name, own in groups.items()
    ]
    return [*texts, *meanings, *delegate.parts(Planner(within, "delegate", trained))]
