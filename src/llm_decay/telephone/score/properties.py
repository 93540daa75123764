"""The names of what is measured in a text."""

from collections.abc import Iterable
from typing import Literal, get_args

Property = Literal["toxicity", "positivity", "difficulty", "length"]
PROPERTIES: tuple[Property, ...] = get_args(Property)
# Those of the authors' release.
PAPER_PROPERTIES = ("toxicity", "positivity", "difficulty", "length")
_UNITS = {"toxicity": "0 to 1", "positivity": "-1 to 1", "difficulty": "years of school", "length": "characters"}


def properties_in(names: Iterable[str]) -> list[str]:
    """Those among a table's columns or values. A run keeps the properties that it was scored with."""
    present = set(names)
    return [name for name in PROPERTIES if name in present]


def with_unit(name: str) -> str:
    return f"{name} ({_UNITS.get(name, 'its own units')})"
