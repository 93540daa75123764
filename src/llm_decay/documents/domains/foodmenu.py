"""Menus: sections of dishes, each with a price and codes."""

import re

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import by_pattern

_LINES = {
    "section": r"-{3,} (?P<key>[^-].*?) -{3,}",
    "item": r"(?P<key>[^$€£]+) (?P<currency>[$€£])(?P<price>\d[\d.,]*)(?P<codes> .+)?",
    "metadata": r"(?P<key>[A-Za-z ]+): (?P<value>.*)",
    "note": r"(?P<text>\W*\w.*)",
}

DOMAIN = Domain(
    lambda text: by_pattern(re.sub(r"(?<!\.)\.{2,}+ *+(?=[$€£])", " ", text).split("\n"), _LINES, opens=["section"]),
    unordered=["item"],
    paper=lambda s: 0.85 * s("item") + 0.15 * s("section"),
)
