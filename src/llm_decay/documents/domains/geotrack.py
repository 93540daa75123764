"""GPX. It is read as XML, since gpxpy drops comments and elements that it does not know."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.markup import Markup

DOMAIN = Domain(
    Markup(whole=["wpt", "trkpt", "rtept", "metadata"], keys=("name",)),
    unordered=["wpt"],
    paper=lambda s: 0.1 * s.coverage("wpt") + 0.1 * s("wpt") + 0.15 * s.coverage("trk, trkseg") + 0.65 * s("trkpt"),
)
