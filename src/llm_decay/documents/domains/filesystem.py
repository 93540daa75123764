"""File listings: mode, size and path."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import by_pattern

_LINES = {"comment": r"# ?(?P<text>.*)", "entry": r"(?P<mode>\d{3,6}|[-dl][-rwxst]{9}) (?P<size>\d+|-) (?P<key>.+)"}

DOMAIN = Domain(
    lambda text: by_pattern(text.split("\n"), _LINES),
    ordered=[],
    paper=lambda s: (
        s.recall("entry")
        * (0.3 * s.coverage("entry") + 0.45 * s.fields("entry", "mode") + 0.25 * s.fields("entry", "size"))
    ),
)
