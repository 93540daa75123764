"""How much work a profile does, and how long that should take."""

import os
from functools import cache
from typing import Any, NamedTuple

from llm_decay.core.cost import Work
from llm_decay.core.jobs import walk
from llm_decay.core.merging import merged
from llm_decay.core.planner import Planner
from llm_decay.core.sizes import SourceSize, load_sizes
from llm_decay.studies import named
from llm_decay.workflow.config import Config, load_config
from llm_decay.workflow.environments import uses_gpus
from llm_decay.workflow.needs import cost_of


class Size(NamedTuple):
    texts: int
    generations: int
    # Of generated documents, in each of the eight domains.
    per_domain: int
    round_trips: int
    problems: int
    # Further texts, rich in names and numbers, that are only rephrased.
    entity_texts: int = 0

    def with_items(self, items: int | None) -> "Size":
        if items is None:
            return self
        return self._replace(per_domain=-(-items // _DOMAINS), problems=min(items, PROBLEMS), entity_texts=items)


# A size holds all the work of those below it, so a larger profile reuses a smaller one's replies.
SIZES = {
    1: Size(4, 1, 1, 1, 4),
    2: Size(8, 2, 1, 2, 8, 16),
    3: Size(12, 3, 2, 2, 16, 24),
    4: Size(24, 5, 3, 4, 30, 48),
    5: Size(24, 10, 3, 4, 30, 48),
    6: Size(24, 20, 6, 10, 30, 48),
}
# How many of each we have.
ITEMS, PROBLEMS, _DOMAINS = 96, 30, 8
# The sizes and items that a time budget buys, in order. Only more items narrow an interval, so those come first.
LADDER: list[tuple[int, int | None]] = [
    *[(1, None), (1, 8), (1, 16)],
    *((2, items) for items in (16, 24, 32, 48, 64)),
    *((size, ITEMS) for size in range(2, 7)),
]
CHARACTERS_A_TOKEN = 3.5
# For a study's share of the imports, and for scoring and drawing.
_OVERHEAD_SECONDS = 8


def changes_for(size: Size) -> dict[str, Any]:
    return {
        "telephone": {"generations": size.generations},
        "delegate": {"generated": {"per_domain": size.per_domain}, "protocol": {"round_trips": size.round_trips}},
        "arithmetic": {"gsm": {"first": size.problems}},
    }


@cache
def _protocol() -> dict[str, Any]:
    """The profile's config, with any one model in the place of the user's."""
    whole = load_config({"scale": "profile"}).model_dump(mode="json")
    one = {"models": whole["brainrot"]["models"]}
    return merged(
        whole, {"telephone": one | {"sampling": {"max_new_tokens": None}}, "delegate": one, "arithmetic": {"gsm": one}}
    )


def _planned(studies: list[str], changes: dict[str, Any], counts: dict[str, int], **tokens: float) -> dict[str, Work]:
    """The studies' own estimates, where the user's material has these `counts` and lengths."""
    config, sizes = Config.checked(merged(_protocol(), changes)), load_sizes()
    sources = sizes.sources | {name: SourceSize(items=count) for name, count in counts.items() if count}
    sizes = sizes.model_copy(update={"sources": sources, "reply": 220, **tokens})
    plans = {study: walk(named(study).plan(Planner(config, study))) for study in studies}
    return {study: sum((cost_of(job, config, sizes) for job in jobs), Work()) for study, jobs in plans.items()}


def work_of(size: Size, texts: list[int], documents: list[int]) -> dict[str, Work]:
    """`texts` and `documents` are lengths in characters. Without documents, generated ones are used."""
    text, document = (sum(lengths) / (len(lengths) or 1) / CHARACTERS_A_TOKEN for lengths in (texts, documents))
    own = {"environments": "embedded-environments"} if documents else {}
    counts = {"embedded-profile-texts": len(texts), "embedded-environments": len(documents)}
    changes = merged(changes_for(size), {"delegate": own})
    if size.entity_texts:
        entities = {"models": _protocol()["telephone"]["models"], "texts": "embedded-entity-texts"}
        counts["embedded-entity-texts"] = size.entity_texts
        changes = merged(changes, {"telephone": {"experiments": {"entities": entities}}})
    return _planned(list(changes), changes, counts, chain_text=max(text, 80), document=document)


def corpus_work(tokens: int, seeds: int = 1) -> Work:
    changes = {"selection": {"tokens_per_arm": tokens}, "seeds": list(range(seeds))}
    return _planned(["brainrot"], {"brainrot": changes}, {}, item=60)["brainrot"]


def seconds_for(work: Work, billions: float | None, speed: float) -> float:
    """`speed` is an endpoint's reply tokens a second, over all calls together."""
    if billions is None:
        return _OVERHEAD_SECONDS + work.reply_tokens / speed
    if uses_gpus():
        return _OVERHEAD_SECONDS + work.gpu_seconds(billions, 1, load_sizes())
    return _OVERHEAD_SECONDS + work.cpu_seconds(billions, len(os.sched_getaffinity(0)), load_sizes())
