"""What `llm-decay doctor` finds out about one thing that a run needs."""

from dataclasses import dataclass
from enum import Enum


class Level(Enum):
    """In the order of the report, each with its heading."""

    STOP = "Would stop the run"
    WARNING = "Warnings"
    UNCHECKED = "Could not be checked"
    FINE = "In order"


@dataclass(frozen=True)
class Finding:
    level: Level
    subject: str
    # For a fault, its cause and its remedy. Subjects of which the same is said share a line.
    text: str
    # A noun to put before the subjects, such as `source`.
    kind: str = ""
