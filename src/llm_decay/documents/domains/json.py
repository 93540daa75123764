"""JSON, JSON Lines and YAML."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.json_text import check_json, read_json, read_json_lines
from llm_decay.documents.readers.trees import align_sections
from llm_decay.documents.readers.yaml_text import read_yaml

DOMAIN = Domain(
    read_json,
    also={".yaml": read_yaml, ".yml": read_yaml, ".jsonl": read_json_lines, ".ndjson": read_json_lines},
    unordered=["comment", "value"],
    align=align_sections,
    check=check_json,
    paper=lambda s: 0.3 * s.coverage() + 0.7 * s() * s.order(),
)
