"""MARCXML. It is read as XML, since pymarc drops comments and elements that it does not know."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.markup import Markup
from llm_decay.documents.records import squeeze


def _tidy(name: str, text: str) -> str:
    """The leader and the control fields give a meaning to each position."""
    return text if name in ("leader", "controlfield") else squeeze(text)


DOMAIN = Domain(
    Markup(whole=["datafield"], keys=("tag", "controlfield"), tidy=_tidy),
    unordered=["record"],
    paper=lambda s: s.coverage("record") * (0.05 * s("leader") + 0.05 * s("controlfield") + 0.9 * s("datafield")),
)
