"""The one estimate of cost. A study says what a job puts through a model, and this turns that into time and money."""

from dataclasses import astuple, dataclass
from typing import Any

from llm_decay.core.sizes import Sizes


@dataclass(frozen=True)
class Work:
    calls: float = 0
    prompt_tokens: float = 0
    reply_tokens: float = 0
    trained_tokens: float = 0
    # Of parameters, for a model that the job builds itself.
    billions: float = 0

    @classmethod
    def of(cls, calls: float, prompt: float, reply: float) -> "Work":
        """So many calls, each of these lengths."""
        return cls(calls, calls * prompt, calls * reply)

    def __add__(self, other: "Work") -> "Work":
        return Work(*(one + two for one, two in zip(astuple(self)[:4], astuple(other), strict=False)))

    def dollars(self, prices: Any) -> float:
        return float(self.prompt_tokens * prices.prompt + self.reply_tokens * prices.reply) / 1e6

    def cpu_seconds(self, billions: float, cores: int, sizes: Sizes) -> float:
        tokens = self.prompt_tokens / sizes.cpu_read + self.reply_tokens / sizes.cpu_written
        return float(billions * (tokens + self.trained_tokens / sizes.cpu_trained) / min(cores, 16) ** 0.75)

    def gpu_seconds(self, billions: float, gpus: int, sizes: Sizes) -> float:
        operations = billions * 1e9 * (6 * self.trained_tokens + 2 * self.prompt_tokens)
        step = max(2 * billions / (1000 * sizes.terabytes_a_second), 1 / sizes.steps_a_second)
        # A model that is spread over several GPUs holds them all while it writes.
        return operations / (sizes.teraflops * 1e12) + gpus * step * self.reply_tokens / sizes.replies_at_once

    def cpu_gigabytes(self, billions: float) -> float:
        """Libraries and activations, then float32 weights: with gradients and AdamW's moments, or with a cache."""
        return 2.5 + 4 * billions * (4 if self.trained_tokens else 1.5)
