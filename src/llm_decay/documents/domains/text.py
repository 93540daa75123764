"""Any text, line by line."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import record

DOMAIN = Domain(
    lambda text: (record("line", "", {"text": line.rstrip()}) for line in text.split("\n") if line.strip()), paper=None
)
