"""XSPF: a record for each track."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.markup import Markup
from llm_decay.documents.shares import root_average

DOMAIN = Domain(
    Markup(whole=["track"], keys=("identifier", "title")),
    paper=lambda s: (
        s.coverage("track") ** 2 * s.fields("track") * root_average(s.fields("track", "annotation"), s.order())
    ),
)
