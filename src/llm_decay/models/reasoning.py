"""Keeps what a model thought apart from what it answered."""

from typing import NamedTuple


class Parts(NamedTuple):
    answer: str
    reasoning: str = ""

    @property
    def is_all_reasoning(self) -> bool:
        return bool(self.reasoning.strip()) and not self.answer.strip()


def split_reasoning(text: str, prompt: str | None = None) -> Parts:
    """`prompt` is the rendered prompt, or None where a server rendered it. A text with no reasoning stays as it is."""
    if text.lstrip().startswith("<think>"):
        reasoning, _, answer = text.lstrip().removeprefix("<think>").partition("</think>")
        return Parts(answer.lstrip(), reasoning.strip())
    return Parts(text)
