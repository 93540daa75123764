"""The settings of one training stage."""

from typing import Annotated, Literal

from pydantic import Field

from llm_decay.core.settings import Amount, Count, Positive, Settings, Share, Whole, added, no_effect


class Batching(Settings):
    """What decides the optimiser steps."""

    batch_size: Count = Field(description="Examples per optimiser step, over all processes.")
    epochs: Count
    max_length: Annotated[Count, Field(gt=1)] = Field(description="The most tokens of an example.")
    packing: bool = Field(default=False, description="Join examples into blocks of max_length.")
    steps_per_epoch: Count | None = Field(
        default=None, description="In place of batch_size: share the examples evenly among this many steps."
    )

    def steps_for(self, examples: int) -> int:
        """The steps of one epoch."""
        return self.steps_per_epoch or -(-examples // self.batch_size)


class Hyperparameters(Batching):
    """What decides the weights: AdamW on all of them, with linear warm-up and a cosine to zero."""

    learning_rate: Positive
    warmup_share: Share
    weight_decay: Amount = 0.0
    max_gradient_norm: Positive = 1.0


class Execution(Settings):
    """How the work is laid out. It changes the weights only by rounding."""

    processes: Count = Field(default=1, description="One per GPU. Without GPUs, processes on the CPU.")
    sharding: Literal["none", "fsdp"] = Field(default="none", description="fsdp: split the weights over the GPUs.")
    micro_batch_tokens: Count = Field(default=512, description="Tokens per forward pass. It bounds memory.")
    gradient_checkpointing: bool = False
    cpu_dtype: Literal["float32", "bfloat16"] = added(
        "float32", "bfloat16: for the arithmetic, on a CPU that has instructions for it. The weights stay float32."
    )
    checkpoint_seconds: Annotated[Amount, no_effect(300.0)] = Field(
        default=300, description="The most work that a kill can cost."
    )


class Training(Settings):
    recipe: Hyperparameters
    execution: Execution
    seed: Whole
