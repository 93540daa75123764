"""Recipes: numbered ingredients, steps and tips. Metric amounts are compared in grams and millilitres."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import by_pattern, unwrapped
from llm_decay.documents.records import Record, number

_LINES = {
    "heading": r"#+ ?(?P<key>.+)",
    "ingredient": r"Ingredient (?P<counter>\d+): ?(?P<text>.*)",
    "step": r"Step (?P<counter>\d+): ?(?P<text>.*)",
    "tip": r"Tip (?P<counter>\d+): ?(?P<text>.*)",
    "listed": r"(?P<counter>\d+|[-*])[.)]? (?P<text>.*)",
    "note": r"(?P<text>\W*\w.*)",
}
# Each unit as a power of ten of its base.
_METRIC = {
    "mg": ("g", -3),
    "g": ("g", 0),
    "kg": ("g", 3),
    "ml": ("ml", 0),
    "cl": ("ml", 1),
    "dl": ("ml", 2),
    "l": ("ml", 3),
}


def _ingredient(text: str) -> dict[str, str]:
    found = re.fullmatch(r"(\d{1,9}(?:\.\d{1,9})?) ?([a-zA-Z]+) (.+)", text)
    if not found or found[2].lower() not in _METRIC:
        return {"text": text}
    unit, power = _METRIC[found[2].lower()]
    return {"amount": number(f"{Decimal(found[1]).scaleb(power):f}"), "unit": unit, "text": found[3]}


def _read(text: str) -> Iterator[Record]:
    """A line of text above some ingredients, such as "For the dough", says what they are for."""
    group, lines = "", unwrapped(text, r"#|[-*] |\d+[.)] |(?:Ingredient|Step|Tip) \d+:")
    for entry in by_pattern(lines, _LINES, opens=["heading"]):
        kind = entry.kind
        if kind == "listed":
            kind = next((name for name in ("ingredient", "tip") if name in entry.within.lower()), "step")
        group = entry.fields["text"] if kind == "note" else "" if kind == "heading" else group
        if kind == "ingredient":
            within = f"{entry.within}/{group}".rstrip("/")
            yield replace(entry, kind=kind, fields=_ingredient(entry.fields["text"]), within=within)
        else:
            yield replace(entry, kind=kind)


DOMAIN = Domain(
    _read,
    unordered=["ingredient"],
    paper=lambda s: sum(
        weight * s.recall(kind) * s.fields(kind) for kind, weight in (("ingredient", 0.4), ("step", 0.4), ("tip", 0.2))
    ),
)
