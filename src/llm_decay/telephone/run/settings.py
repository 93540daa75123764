"""What the steps that use a model are told. It is apart from the config, so that a new key there reruns no model."""

from typing import Literal, Self

from pydantic import Field, model_validator

from llm_decay.core.settings import Amount, Count, Distinct, Name, Settings, Whole, added
from llm_decay.models.settings import Generation
from llm_decay.telephone.score.properties import Property

Experiment = Literal[
    "main", "temperature", "base", "texts", "wording", "freedom", "mixed", "repeats", "long", "entities"
]


class Cut(Settings):
    max_characters: Count | None = Field(description="Longer texts are cut at a word. null keeps them whole.")
    shortest_cut: Count | None = Field(
        default=None,
        description="If set, the limit rises evenly from this, for the shortest text, to max_characters, for the "
        "longest. One limit for all would leave length nothing to be regressed on.",
    )

    @model_validator(mode="after")
    def _limits_rise(self) -> Self:
        if self.shortest_cut and self.shortest_cut > (self.max_characters or 0):
            raise ValueError("shortest_cut needs a max_characters that is at least as large")
        return self


class Starts(Cut):
    text_column: str = Field(description="A `name` column, if there is one, names the texts.")
    leave_out: list[str] = Field(description="Names of texts not to use.")


class Paragraphs(Settings):
    """Those of a plain text that count. Lengths are in characters."""

    shortest: Count
    longest: Count
    wrapped: bool = Field(default=True, description="true: a blank line ends a paragraph. false: each line is one.")


class Corpus(Settings):
    source: Name = Field(description="A table of texts, or a folder of such tables.")
    text_column: str = "text"
    properties: Distinct[Property]
    per_property: Count = Field(default=5, description="How many evenly spaced targets each property gets.")
    sample: Count = Field(default=5000, description="How many of the corpus's texts are drawn and measured.")
    paragraphs: Paragraphs | None = added(None, "Set where the source is plain text, and no table.")


class Span(Cut, Corpus):
    seed: Whole


class Arm(Settings):
    """One condition. It is compared with the main arm of `model`, which need not be the model that writes."""

    model: Name
    experiment: Experiment = "main"
    name: str = "main"
    instructions: dict[Name, str]
    # None keeps that of the study.
    temperature: Amount | None = None
    starts: Count | None = added(None, "So many of the starting texts, at even steps through their list.")
    repeats: Count | None = added(None, "In place of the study's.")
    generations: Count | None = added(None, "In place of the study's.")
    paragraph_tokens: Count | None = added(None, "A cap in place of the study's. A reply then ends at a blank line.")


class Protocol(Settings):
    arms: list[Arm]
    repeats: Count
    generations: Count
    after_cut_off: Literal["continue", "stop"]


class Chains(Protocol, Generation):
    pass


class Collapse(Settings):
    hashtags: Count = Field(description="A text with this many has collapsed.")


class MixedChains(Protocol):
    """In each arm, `model` writes the odd generations and the model called `name` the even ones."""

    writers: tuple[Generation, Generation]
