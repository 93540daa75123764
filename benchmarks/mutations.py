"""Seeded changes to any text. None knows a format. Each gives the lines, or None if the text offers it no place."""

import re
from collections.abc import Callable
from random import Random

Mutation = Callable[[list[str], Random], list[str] | None]


def _replacing(pattern: str, new: Callable[[str], str]) -> Mutation:
    def mutate(lines: list[str], random: Random) -> list[str] | None:
        if not (places := [at for at, line in enumerate(lines) if re.search(pattern, line)]):
            return None
        at = random.choice(places)
        found = random.choice(list(re.finditer(pattern, lines[at])))
        return [*lines[:at], lines[at][: found.start()] + new(found[0]) + lines[at][found.end() :], *lines[at + 1 :]]

    return mutate


def _of_lines(count: int, new: Callable[[list[str]], list[str]]) -> Mutation:
    def mutate(lines: list[str], random: Random) -> list[str] | None:
        starts = [
            at for at in range(len(lines) - count + 1) if all(re.search(r"\w", x) for x in lines[at : at + count])
        ]
        if not starts:
            return None
        at = random.choice(starts)
        return [*lines[:at], *new(lines[at : at + count]), *lines[at + count :]]

    return mutate


def _cut(lines: list[str], random: Random) -> list[str]:
    text = "\n".join(lines)
    return text[: int(len(text) * random.uniform(0.3, 0.7))].split("\n")


# These change what a document says.
CONTENT = {
    "a digit changed": _replacing(r"[0-9]", lambda digit: str((int(digit) + 1) % 10)),
    "a word changed": _replacing(r"[A-Za-z]{3,}", lambda word: f"{word}q"),
    "a line dropped": _of_lines(1, lambda _: []),
    "a line doubled": _of_lines(1, lambda lines: lines * 2),
    "a bracket dropped": _replacing(r"[()\[\]{}<>]", lambda _: ""),
}
# These may or may not, by format and place.
FORM = {
    "two lines swapped": _of_lines(2, lambda lines: lines[::-1]),
    "two lines joined": _of_lines(2, lambda lines: [f"{lines[0]} {lines[1].lstrip()}"]),
    "a space dropped": _replacing(r"(?<=\S) (?=\S)", lambda _: ""),
    "a line indented": _of_lines(1, lambda lines: [f"  {lines[0]}"]),
    "a letter's case changed": _replacing(r"[A-Za-z]", str.swapcase),
}
# By the name that the report should give each.
TYPICAL: dict[str, Mutation] = {
    "placeholder": _of_lines(4, lambda _: ["... (rest unchanged)"]),
    "cut short": _cut,
    "code fence": lambda lines, _: ["```", *lines, "```"],
    "chat": lambda lines, _: ["Here is the updated file:", "", *lines],
    "repeated block": _of_lines(4, lambda lines: lines * 2),
    "escapes doubled": _replacing(r"\\+", lambda marks: marks * 2),
    "characters garbled": _replacing(r"[^\0-\x7f]", lambda letter: letter.encode().decode("cp1252", "replace")),
}
MUTATIONS = CONTENT | FORM | TYPICAL
