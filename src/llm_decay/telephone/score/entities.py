"""The names and numbers of an English text, found by rules, and what a later text has done with them."""

import re
from decimal import Decimal
from itertools import pairwise

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split())}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)} | {"dozen": 12}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_FIGURE = r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?"
_TOKEN = re.compile(rf"{_FIGURE}|[^\W\d_]+|[^\w\s-]|\n")
# After any of these, a capital shows nothing.
_OPENERS = frozenset('.!?:"\u201c*#(\n')


def names_in(text: str) -> set[str]:
    """Words with a capital, other than at the start of a sentence or line."""
    tokens = _TOKEN.findall(f".{text}")
    return {word.casefold() for before, word in pairwise(tokens) if _is_name(word) and before not in _OPENERS}


def _is_name(word: str) -> bool:
    return len(word) > 1 and word[0].isupper()


def words_in(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text.casefold()) if token[0].isalnum()]


def numbers_in(text: str) -> set[Decimal]:
    """By value, so "1,200", "1.2 thousand" and "one thousand two hundred" are one number."""
    found: set[Decimal] = set()
    total, part, room = Decimal(0), Decimal(0), 0
    tokens = [*_TOKEN.findall(text.casefold()), "."]
    is_open = False
    for token, following in pairwise([*tokens, "."]):
        value = Decimal(token.replace(",", "")) if token[0].isdecimal() else _VALUES.get(token)
        if scale := _SCALES.get(token):
            part = (part or Decimal(1)) * scale
            total, part = (total, part) if scale == 100 else (total + part, Decimal(0))
            is_open, room = True, scale
        elif token in _VALUES and is_open and _VALUES[token] < room:
            part, room = part + _VALUES[token], _room_after(token)
        elif not (token == "and" and is_open and room >= 100 and following in _VALUES):
            found |= {total + part} if is_open else set()
            total, part, is_open, room = Decimal(0), Decimal(value or 0), value is not None, _room_after(token)
    return found


def _room_after(token: str) -> int:
    """A number below this may follow as part of the same number."""
    return 10 if token in _TENS.split() else 0


def entity_counts(start: str, text: str) -> dict[str, int]:
    """How many the start has, how many of those the text has, and how many others."""
    names, words = names_in(start), set(words_in(text))
    numbers, written = numbers_in(start), numbers_in(text)
    # "One" is more often a pronoun, so only the figure counts for or against a text.
    counted = [
        found - (set() if re.search(r"\b1\b", one) else {1}) for found, one in ((numbers, start), (written, text))
    ]
    return {
        "names": len(names),
        "names_kept": len(names & words),
        "names_invented": len(names_in(text) - set(words_in(start))),
        "numbers": len(counted[0]),
        "numbers_kept": len(counted[0] & written),
        "numbers_invented": len(counted[1] - numbers),
    }
