"""Plays: a cast list, speeches and directions."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import by_pattern, unwrapped

_NAME = r"[A-Z][A-Z\d .'-]{0,60}"
_PARAGRAPHS = {
    "heading": r"#+ ?(?P<text>.*)",
    "character": r"[-*] (?P<key>[^:]+)(?:: ?(?P<description>.*))?",
    "speech": rf"(?P<speaker>{_NAME}): ?(?P<text>.*)",
    "direction": r"(?P<text>.*\w.*)",
}

DOMAIN = Domain(
    lambda text: by_pattern(unwrapped(text, rf"#|[-*] |{_NAME}:"), _PARAGRAPHS),
    unordered=["character"],
    paper=lambda s: 0.45 * s("speech") + 0.2 * s("character") + 0.2 * s("direction") + 0.15 * s(),
)
