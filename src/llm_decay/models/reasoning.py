"""Keeps what a model thought apart from what it answered."""

import re
from typing import NamedTuple

# What opens a block of reasoning, and what closes it.
_BLOCKS = {
    "<think>": "</think>",  # Qwen, DeepSeek, GLM, Kimi K2, Olmo, Nemotron
    "[THINK]": "[/THINK]",  # Mistral
    "<|channel>thought": "<channel|>",  # Gemma 4
    "<seed:think>": "</seed:think>",
    "<mm:think>": "</mm:think>",  # MiniMax M3
    "<|START_THINKING|>": "<|END_THINKING|>",  # Cohere
}
# The answer's own indentation is not part of the gap before it.
_GAP = re.compile(r"\A(?:\s*\n|[ \t]*)")
_FENCE = re.compile(r"^ {0,3}```", re.MULTILINE)

# gpt-oss writes harmony: a series of messages, each with a header that names its channel and any recipient.
_HARMONY = re.compile(r"\s*(?:<\|start\|>assistant)?(?: ?to=[\w.-]+ ?)?<\|channel\|>")
_HARMONY_END = re.compile(r"<\|(?:end|return|call)\|>|(?=<\|start\|>)")
# Without its special tokens, a header runs into the text on both sides.
_BARE_HEADER = re.compile(r"assistant(?:final|(?=(?:commentary)? to=functions\.))")
_BARE_UNCLOSED = re.compile(r"analysis(?:We|I|The|User|Need|Let)[ ']")


class Parts(NamedTuple):
    answer: str
    reasoning: str = ""

    @property
    def is_all_reasoning(self) -> bool:
        return bool(self.reasoning.strip()) and not self.answer.strip()


def split_reasoning(text: str, prompt: str | None = None) -> Parts:
    """`prompt` is the rendered prompt, or None where a server rendered it. A text with no reasoning stays as it is."""
    if _HARMONY.match(text):
        return _split_harmony(text)
    if not _opening(text):
        if prompt is None and (bare := _split_bare_harmony(text)):
            return bare
        if prompt is None and (lone := _lone_closing(text)):
            later = split_reasoning(_GAP.sub("", text[lone.end() :]), "")
            return Parts(later.answer, _joined([text[: lone.start()], later.reasoning]))
        text = _left_open(prompt or "") + text
    thoughts = []
    while opening := _opening(text):
        thought, _, rest = text.lstrip().removeprefix(opening).partition(_BLOCKS[opening])
        thoughts.append(thought)
        text = _GAP.sub("", rest)
    return Parts(text, _joined(thoughts))


def closing_of(prompt: str) -> str:
    """What closes the block that a prompt leaves open, if it leaves one, so that an answer can follow."""
    opening = _left_open(prompt)
    return _BLOCKS[opening] + "\n\n" * prompt.endswith("\n") if opening else ""


def ends_with_block(prompt: str) -> bool:
    """A template switches reasoning off by closing an empty block."""
    return prompt.rstrip().endswith(tuple(_BLOCKS.values()))


def _opening(text: str) -> str:
    return next(filter(text.lstrip().startswith, _BLOCKS), "")


def _left_open(prompt: str) -> str:
    return next(filter(prompt.rstrip().endswith, _BLOCKS), "")


def _joined(thoughts: list[str]) -> str:
    return "\n\n".join(filter(None, map(str.strip, thoughts)))


def _lone_closing(text: str) -> re.Match[str] | None:
    """The end of a block that the server's template opened."""
    for opening, closing in _BLOCKS.items():
        for found in re.finditer(re.escape(closing), text):
            before, after = text[: found.start()], text[found.end() :]
            if opening not in before and not _is_mention(before, after):
                return found
    return None


def _is_mention(before: str, after: str) -> bool:
    """Whether a tag between these stands in quotes, in a sentence or in fenced code."""
    is_quoted = re.fullmatch(r"``|''|\"\"|\(\)|\u201c\u201d|\u2018\u2019", before[-1:] + after[:1])
    follows_words = re.search(r"\w[ \t]\Z", before[-2:]) or (before[-1:] in (" ", "\t") and after[:1] not in "\r\n")
    sentence_goes_on = re.match(r"[.,;:]\s| [a-z]", after)
    is_fenced = len(_FENCE.findall(before)) % 2 and len(_FENCE.findall(after)) % 2
    return bool(is_quoted or follows_words or sentence_goes_on or is_fenced)


def _split_harmony(text: str) -> Parts:
    """Only the final channel is the answer. A call to a function stays in it, whole, to be read as a call."""
    answers, thoughts = [], []
    for message in _HARMONY_END.split(text):
        header, _, content = message.partition("<|message|>")
        if "to=functions." in header:
            answers.append(f"{message}<|call|>")
        elif "<|channel|>final" in header:
            answers.append(content)
        else:
            thoughts.append(content)
    return Parts("".join(answers), _joined(thoughts))


def _split_bare_harmony(text: str) -> Parts | None:
    """Harmony from a server that drops special tokens."""
    if text.startswith("analysis") and (header := _BARE_HEADER.search(text)):
        return Parts(text[header.end() :], text[len("analysis") : header.start()].strip())
    return Parts("", text.removeprefix("analysis").strip()) if _BARE_UNCLOSED.match(text) else None
