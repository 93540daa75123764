"""A judge is a model like any other: its questions are chains of one step."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from llm_decay.models.interface import Reply, Request, Status
from llm_decay.models.scheduler import Chain
from llm_decay.models.settings import Sampling


@dataclass(frozen=True)
class Judgement:
    """A model-labelled item. `label` is None if the reply failed or did not give exactly one label."""

    label: str | None
    reply: Reply


def judge(prompt: str, labels: Sequence[str], sampling: Sampling) -> Chain[Judgement]:
    """The reply must be a label and nothing else, bar case and punctuation: "not junk" is not "junk"."""
    reply = yield Request.of(prompt, sampling)
    by_words = {_words(label): label for label in labels}
    return Judgement(by_words.get(_words(reply.text)) if reply.status is Status.OK else None, reply)


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.casefold()))
