"""KML: a record for each placemark and style."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.markup import Markup
from llm_decay.documents.shares import root_average

DOMAIN = Domain(
    Markup(whole=["Placemark", "Style", "StyleMap", "LookAt"]),
    unordered=["Style", "StyleMap"],
    paper=lambda s: (
        (s.coverage("Placemark") ** 2 * s.fields("Placemark"))
        * root_average(s.fields("Placemark", "Point", "LineString", "Polygon"), s.order())
    ),
)
