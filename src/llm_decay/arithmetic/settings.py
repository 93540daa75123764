"""The config of the arithmetic study, and the parts of it that each step is given."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from llm_decay.settings import Amount, Count, Distinct, Positive, Settings, Share, Whole

Format = Literal["plain", "reversed"]
PLACES = ("thousands", "hundreds", "tens", "units")
Fraction = Annotated[Share, Field(lt=1)]


class Splits(Settings):
    train: Count
    test: Count
    seed: Whole


class Architecture(Settings):
    layers: Count
    heads: Count
    width: Count
    block_size: Annotated[Count, Field(ge=20, description="The longest sum is 20 tokens before its end token.")]
    dropout: Fraction

    @model_validator(mode="after")
    def _heads_divide_width(self) -> Self:
        if self.width % self.heads:
            raise ValueError("width must be a multiple of heads")
        return self


class Optimisation(Settings):
    """AdamW, with linear warm-up and a cosine to a tenth of the peak."""

    steps: Count
    batch_size: Count
    learning_rate: Positive
    warmup_steps: Whole
    betas: tuple[Fraction, Fraction]
    weight_decay: Amount
    loss_on: Literal["all", "answer"] = Field(description="The paper's loss covers the prompt too.")


class Testing(Settings):
    every: Count
    temperature: Amount = Field(description="0 is greedy.")


class Run(Settings):
    format: Format
    seed: Whole
    model: Architecture
    training: Optimisation
    evaluation: Testing
    checkpoint_seconds: Amount = 120


class Arithmetic(Settings):
    formats: Distinct[Format]
    seeds: Distinct[Whole]
    data: Splits
    model: Architecture
    training: Optimisation
    evaluation: Testing

    def source_names(self) -> list[str]:
        return []
