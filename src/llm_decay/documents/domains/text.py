"""Any text, line by line. Nothing is known of its format, so all white space on a line counts."""

from collections.abc import Iterator

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Record, layout
from llm_decay.documents.versions import MOST_BYTES


def _read(text: str) -> Iterator[Record]:
    for at, line in enumerate(text.split("\n")[:-1], start=1):
        yield (Record("line", "", {"text": line}) if line.strip(" \t") else layout("a blank line")).at(at)


DOMAIN = Domain(_read, paper=None, most_characters=MOST_BYTES)
