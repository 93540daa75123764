"""SVG. Later shapes cover earlier ones, so order is content."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.markup import Markup
from llm_decay.documents.records import squeeze, value
from llm_decay.documents.shares import root_average


def _tidy(name: str, text: str) -> str:
    if name in ("id", "text", "tspan", "title", "desc"):
        return squeeze(text)
    if name != "style" or "{" in text:
        return value(text)
    rules = [[value(part) for part in rule.split(":", 1)] for rule in text.split(";") if rule.strip()]
    return ";".join(":".join(rule) for rule in sorted(rules, key=lambda rule: rule[0]))


DOMAIN = Domain(
    Markup(whole=["text"], keys=("id",), tidy=_tidy, inline=["tspan", "textPath"]),
    paper=lambda s: (
        (s.coverage("g") * s("text"))
        * root_average(
            *[s("", "@style", "@fill", "@stroke")] * 2, s("", "@d", "@x", "@y", "@c", "@points"), s.coverage()
        )
    ),
)
