"""The names of what is measured in a text."""

from typing import Literal, get_args

Property = Literal["toxicity", "positivity", "difficulty", "length"]
PROPERTIES: tuple[Property, ...] = get_args(Property)
