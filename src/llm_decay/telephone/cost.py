"""What each job puts through a model, from its settings alone."""

from typing import Any

from llm_decay.core.config import BaseConfig
from llm_decay.core.cost import Work
from llm_decay.core.sizes import Sizes


def cost(job: Any, config: BaseConfig, sizes: Sizes) -> Work:
    if job.step not in ("telephone_chains", "telephone_mixed"):
        return Work()
    study, settings = config.telephone, job.settings

    def starts(experiment: str) -> int:
        if experiment == "entities":
            return sizes.items(study.experiments.entities.texts)
        is_more = experiment == "texts"
        corpora = study.experiments.texts.corpora if is_more else study.corpora
        given = sizes.items(study.texts) if study.texts and not is_more else 0
        return given + sum(len(corpus.properties) * corpus.per_property for corpus in corpora)

    def replies(arm: Any) -> int:
        texts = min(arm.starts or starts(arm.experiment), starts(arm.experiment))
        chains = len(arm.instructions) * texts * (arm.repeats or settings.repeats)
        return int(chains * (arm.generations or settings.generations))

    text = min(sizes.chain_text, study.sampling.max_new_tokens or sizes.chain_text)
    return Work.of(sum(map(replies, settings.arms)), sizes.instruction + text, text)
