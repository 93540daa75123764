"""JSON and YAML."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.trees import read_json, read_yaml

DOMAIN = Domain(
    read_json,
    also={".yaml": read_yaml, ".yml": read_yaml},
    unordered=["comment", "value"],
    paper=lambda s: 0.3 * s.coverage() + 0.7 * s() * s.order(),
)
