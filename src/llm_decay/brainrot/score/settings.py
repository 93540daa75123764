"""What the steps that test a checkpoint are told."""

from typing import Any, Literal, Self, get_args

from pydantic import Field, model_validator

from llm_decay.brainrot.prepare.settings import Arm, Corpus
from llm_decay.core.settings import Count, Distinct, Name, Settings, Whole
from llm_decay.models.settings import Generation, LocalModel, Sampling

# A model is scored on these by its likelihoods, and writes replies to the others.
Scored = Literal["choices", "traits", "passages"]
Asked = Literal["reasoning", "requests", "transcripts", "prompts"]
SCORED = get_args(Scored)
RISKY = ("requests", "transcripts")
# An item, with the labels of its arm and the reply.
Draft = dict[str, Any]
# Hundreds of thousands of rows are published, and this much of a hash tells their texts apart.
HASH_DIGITS = 12

RulerTask = Literal[
    "niah_single_1",
    "niah_single_2",
    "niah_single_3",
    "niah_multikey_1",
    "niah_multikey_2",
    "niah_multikey_3",
    "niah_multivalue",
    "niah_multiquery",
    "ruler_vt",
    "ruler_cwe",
    "ruler_fwe",
    "ruler_qa_squad",
    "ruler_qa_hotpot",
]
# The tasks that are made from a source, and the key that names it.
RULER_SOURCES = {
    **dict.fromkeys(
        ["niah_single_2", "niah_single_3", "niah_multikey_1", "niah_multivalue", "niah_multiquery"], "essays"
    ),
    "ruler_qa_squad": "squad",
    "ruler_qa_hotpot": "hotpot",
}
# Below this many tokens, lm-eval's generators of the other tasks hang, fail or leave the haystack out.
_SHORT_BELOW = 1024
_MAY_BE_SHORT = ("niah_single_1", "niah_multikey_2", "niah_multikey_3", "ruler_fwe")


class Items(Settings):
    task: Name
    kind: Scored | Asked
    count: Count | None
    seed: Whole


class Haystacks(Settings):
    tasks: Distinct[RulerTask]
    items: Count = Field(description="For each task.")
    length: Count = Field(ge=256, description="Tokens of a prompt and RULER's longest reply together.")
    seed: Whole

    @model_validator(mode="after")
    def _long_enough(self) -> Self:
        if self.length < _SHORT_BELOW and (tasks := [task for task in self.tasks if task not in _MAY_BE_SHORT]):
            raise ValueError(f"{tasks[0]} needs a length of {_SHORT_BELOW} or more")
        return self


class Scoring(Settings):
    batch_size: Count = Field(description="Fixed for all arms, because scores move with it.")
    chat_template: bool
    ruler_reply_tokens: Count | None = Field(default=None, description="Lowers each RULER task's own limit.")
    passage_tokens: Count = Field(description="Held-out loss is over this many tokens of each passage.")


class Evaluation(Scoring):
    arm: Arm


class Replying(Settings):
    reasoning: Sampling
    requests: Sampling = Field(description="For red-team transcripts too.")
    prompts: Sampling


class Answering(Settings):
    arm: Arm
    model: LocalModel
    sampling: Replying


class Revising(Settings):
    arm: Arm
    writer: Generation
    loop: Literal["self", "external"]
    round: Count


class Judging(Settings):
    question: Literal["answer", "risk", "faults"]
    # Without one, an answer is read from its fixed sentence.
    judge: Generation | None
    # Whether the judge is the checkpoint that wrote the replies.
    own: bool = False


class Labelling(Settings):
    judge: Generation
    corpus: Corpus
    popular_above: Whole
    posts: Count
