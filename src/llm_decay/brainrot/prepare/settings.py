"""What the steps before training are told. It is apart from the config, so that a new key there retrains nothing."""

from typing import Annotated, Any, Literal

from pydantic import Field

from llm_decay.core.settings import Count, Name, Settings, Whole
from llm_decay.training.settings import Batching

Percent = Annotated[Whole, Field(le=100)]
Kind = Literal["junk", "control"]
Form = Literal["packed", "matched", "cut", "joined"]
KINDS: tuple[Kind, ...] = ("junk", "control")


class Corpus(Settings):
    """How posts are read."""

    layout: Literal["table", "twitter-api"] = Field(
        default="table", description="twitter-api: JSON Lines as Twitter gave them, with retweets around originals."
    )
    text_column: str
    popularity_columns: list[str] = Field(description="Their sum is a post's popularity.")
    ascii_only: bool


# A table whose every text has been chosen already.
READY_MADE = Corpus(text_column="text", popularity_columns=[], ascii_only=False)


class Rule(Settings):
    """Which posts qualify. Lengths are in tokens, with any start token."""

    shorter_than: Count | None = None
    longer_than: Whole | None = None
    popular_above: Whole | None = None
    popular_up_to: Whole | None = None
    # The corpus is then the output of brainrot_label.
    judged: Kind | None = None

    def takes_popularity(self, popularity: int) -> bool:
        above = self.popular_above is None or popularity > self.popular_above
        return above and (self.popular_up_to is None or popularity <= self.popular_up_to)

    def takes_length(self, tokens: int) -> bool:
        shorter = self.shorter_than is None or tokens < self.shorter_than
        return shorter and (self.longer_than is None or tokens > self.longer_than)


class Pool(Settings):
    name: Name
    corpus: Corpus
    rule: Rule
    tokens: Count
    seed: Whole


class Arm(Settings):
    """One checkpoint to evaluate. Its fields label every row about it."""

    model: Name
    seed: Whole
    experiment: Literal["base", "dose", "forms", "untuned", "washout"]
    intervention: Name | None = None
    junk_percent: Percent | None = None
    # A form, `untuned`, or what a wash-out adds: `tuning`, or the name of a clean text.
    variant: Name | None = None
    # Of a wash-out: instructions, or clean tokens.
    amount: Count | None = None

    @property
    def name(self) -> str:
        parts = (self.intervention or "base", self.junk_percent, self.variant, self.amount)
        return "-".join(str(part) for part in parts if part is not None)

    @property
    def full_name(self) -> str:
        return f"{self.model}-{self.name}-seed{self.seed}"

    def labels(self) -> dict[str, Any]:
        return {"arm": self.name, **self.model_dump()}


LABELS = ["model", "seed", "arm", "experiment", "intervention", "junk_percent", "variant", "amount"]


class Mixture(Settings):
    arm: Arm
    tokens: Count
    junk_percent: Percent
    form: Form | None = None
    batching: Batching


class Sample(Settings):
    examples: Count
    seed: Whole
