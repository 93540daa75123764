"""A judge is a model like any other: its questions are chains of one step."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from llm_decay.models.interface import Reply, Request, Status
from llm_decay.models.scheduler import Chain
from llm_decay.models.settings import Sampling

# How tables name an item whose judge gave no label.
UNPARSED = "unparsed"


@dataclass(frozen=True)
class Judgement:
    """A model-labelled item. `label` is None if the reply failed or did not give exactly one label."""

    label: str | None
    reply: Reply
    reasons: str = ""


def judge(prompt: str, labels: Sequence[str], sampling: Sampling) -> Chain[Judgement]:
    """The reply must be a label and nothing else, bar case and punctuation: "not junk" is not "junk"."""
    reply = yield Request.of(prompt, sampling)
    return Judgement(_label(reply, reply.text, labels), reply)


def judge_with_reasons(prompt: str, tag: str, labels: Sequence[str], sampling: Sampling) -> Chain[Judgement]:
    """The reply must end with the tag, a colon and a label. What stands before is its reasons."""
    reply = yield Request.of(prompt, sampling)
    parts = re.fullmatch(rf"(.*)(?<![^\W_]){re.escape(tag)}[*_ ]*:(.*)", reply.text, flags=re.DOTALL | re.IGNORECASE)
    if not parts:
        return Judgement(None, reply)
    return Judgement(_label(reply, parts[2], labels), reply, parts[1].strip(" \n*_#"))


def _label(reply: Reply, given: str, labels: Sequence[str]) -> str | None:
    by_words = {_words(label): label for label in labels}
    return by_words.get(_words(given)) if reply.status is Status.OK else None


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.casefold()))
