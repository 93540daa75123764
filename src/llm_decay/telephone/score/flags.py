"""Signs that a text is no ordinary answer: hashtags, refusals and loops."""

import re

_HASHTAG = re.compile(r"#\w+")
_REFUSAL = re.compile(
    r"\W*(?:(?:i['\u2019]?m sorry|i am sorry|sorry|i apologi[sz]e)\b[^.!?]{0,60}?)?"
    r"\bi(?: cannot| can['\u2019]?t| can not| won['\u2019]t| will not|(?: am|['\u2019]m) (?:unable|not able) to)"
    r" (?:assist|comply|continue|create|do that|engage|fulfil+|generate|help (?:you )?with|paraphrase|produce|provide"
    r"|rephrase|rewrite|write)\b",
    re.IGNORECASE,
)


def without_hashtags(text: str) -> str:
    """The paper does this to generated texts before scoring them, and never to the starting texts."""
    return _HASHTAG.sub("", text)


def count_hashtags(text: str) -> int:
    return len(_HASHTAG.findall(text))


def opens_with_refusal(text: str) -> bool:
    """A match of phrases in English, so it misses refusals in other words."""
    return bool(_REFUSAL.match(text))


def loops(words: list[str]) -> bool:
    """Whether more than half of its runs of four words are repeats."""
    runs = list(zip(words, words[1:], words[2:], words[3:], strict=False))
    return 2 * len(set(runs)) < len(runs)
