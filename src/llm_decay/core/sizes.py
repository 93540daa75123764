"""config/sizes.yaml: the assumptions behind estimates of time and cost."""

import re
from functools import cache

from pydantic import ValidationError

from llm_decay.core.errors import UserError
from llm_decay.core.layout import CONFIG
from llm_decay.core.settings import Amount, Count, Name, Positive, Settings, describe, read_yaml


class SourceSize(Settings):
    billions: Positive | None = None
    items: Count | None = None
    gigabytes: Amount = 0
    gated: bool = False


class Sizes(Settings):
    teraflops: Positive
    terabytes_a_second: Positive
    replies_at_once: Count
    steps_a_second: Positive
    cpu_read: Positive = 50
    cpu_written: Positive = 13
    cpu_trained: Positive = 7
    instruction: Count = 65
    item: Count
    reply: Count
    chain_text: Count
    document: Count
    distractors: Count
    sources: dict[Name, SourceSize]

    def reply_within(self, cap: int | None) -> int:
        return min(self.reply, cap or self.reply)

    def billions(self, source: str) -> float:
        return self._known(source, "billions")

    def items(self, source: str) -> int:
        return int(self._known(source, "items"))

    def _known(self, source: str, key: str) -> float:
        if (value := getattr(self.sources.get(source), key, None)) is None:
            raise UserError(f"The estimate needs the {key} of '{source}'. Add them to config/sizes.yaml.")
        return float(value)


@cache
def load_sizes() -> Sizes:
    try:
        return Sizes.model_validate(read_yaml(CONFIG / "sizes.yaml"))
    except ValidationError as error:
        raise UserError(f"config/sizes.yaml is not valid.\n{describe(error)}") from error


def billions_in_gguf(name: str, size: int) -> float:
    """By the type in the file's name, such as Q4_K_M. Scales add about half a bit to each quantised weight."""
    named = re.search(r"(?<![a-z0-9])(?:I?Q([1-8])_|B?FP?(16|32))", name, re.IGNORECASE)
    bits = 16 if not named else int(named[1]) + 0.5 if named[1] else int(named[2])
    return 8 * size / bits / 1e9
