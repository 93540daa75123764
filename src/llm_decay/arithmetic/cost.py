"""What each job puts through a model, from its settings alone."""

from typing import Any

from llm_decay.core.config import BaseConfig
from llm_decay.core.cost import Work
from llm_decay.core.sizes import Sizes


def cost(job: Any, config: BaseConfig, sizes: Sizes) -> Work:
    settings = job.settings
    if job.step == "arithmetic_ask":
        count = (settings.first or sizes.items(config.arithmetic.gsm.problems)) * len(settings.clauses)
        return Work.of(count, sizes.item, sizes.reply_within(settings.sampling.max_new_tokens))
    if job.step in ("arithmetic_train", "arithmetic_tune"):
        training, shape = settings.recipe.training, settings.recipe.model
        billions = 0 if settings.recipe.pretrained else 12 * shape.layers * shape.width**2 / 1e9
        return Work(trained_tokens=training.steps * training.batch_size * shape.block_size, billions=billions)
    return Work()
