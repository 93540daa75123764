"""GeoJSON: a record for each feature."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.json_text import check_json, read_json
from llm_decay.documents.readers.trees import align_sections
from llm_decay.documents.shares import root_average

DOMAIN = Domain(
    lambda text: read_json(text, whole=["features"]),
    unordered=["comment", "value"],
    align=align_sections,
    check=check_json,
    paper=lambda s: (
        (s.coverage("item") ** 2 * s.fields("item", "properties"))
        * root_average(s.fields("item", "geometry"), s.order(), s("value"))
    ),
)
