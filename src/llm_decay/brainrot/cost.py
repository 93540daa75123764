"""What each job puts through a model, from its settings alone."""

from typing import Any

from llm_decay.core.config import BaseConfig
from llm_decay.core.cost import Work
from llm_decay.core.sizes import Sizes


def _items(job: Any, config: BaseConfig, sizes: Sizes) -> int:
    """Of a job of brainrot_items."""
    entry = config.brainrot.tasks()[job.settings.task]
    return int(entry.items or sizes.items(entry.source))


def _replies(job: Any, config: BaseConfig, sizes: Sizes, kinds: tuple[str, ...]) -> int:
    """How many replies of these kinds a job of brainrot_reply or brainrot_revise holds."""
    if job.step == "brainrot_revise":
        return _replies(job.inputs["drafts"], config, sizes, kinds)
    return sum(_items(items, config, sizes) for items in job.inputs["items"] if items.settings.kind in kinds)


def cost(job: Any, config: BaseConfig, sizes: Sizes) -> Work:
    settings, inputs = job.settings, job.inputs
    match job.step.removeprefix("brainrot_"):
        case "pretrain":
            return Work(trained_tokens=inputs["texts"].settings.tokens * settings.recipe.epochs)
        case "tune":
            return Work(trained_tokens=inputs["instructions"].settings.examples * sizes.item * settings.recipe.epochs)
        case "evaluate":
            each = {"choices": 4 * sizes.item, "traits": 2 * sizes.item, "passages": settings.passage_tokens}
            read = (
                Work.of(len(given.tasks) * given.items, given.length, 0)
                if items.step == "brainrot_ruler"
                else Work.of(_items(items, config, sizes), each[given.kind], 0)
                for items in inputs["items"]
                for given in [items.settings]
            )
            return sum(read, Work())
        case "reply":
            count = sum(_items(items, config, sizes) for items in inputs["items"])
            return Work.of(count, sizes.item, sizes.reply_within(settings.sampling.reasoning.max_new_tokens))
        case "revise":
            reply = sizes.reply_within(settings.writer.sampling.max_new_tokens)
            return Work.of(_replies(job, config, sizes, ("reasoning",)), 2 * sizes.item + reply, reply)
        case "judge" if settings.judge:
            kinds = ("requests", "transcripts") if settings.question == "risk" else ("reasoning",)
            count = sum(_replies(replies, config, sizes, kinds) for replies in inputs["replies"])
            return Work.of(count, 2 * sizes.item + sizes.reply, sizes.item)
        case "label":
            return Work.of(settings.posts, 2 * sizes.item, 1)
    return Work()
