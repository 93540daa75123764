"""Mail threads, with a dashed line between messages: a record for each set of headers, and each paragraph."""

import re
from collections.abc import Iterator
from email.parser import HeaderParser

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Namer, Record, record, squeeze, unparsed


def _read(text: str) -> Iterator[Record]:
    name = Namer()
    for written in re.split(r"(?<!-)-{40,}+[ \t]*\n\s*(?=[A-Za-z-]+: )", text):
        head, _, body = written.strip().partition("\n\n")
        lines = re.split(r"\n(?![ \t])", head)
        # The parser drops a line that is no header, or takes it for the start of the body.
        headers = [line for line in lines if re.match(r"[!-9;-~]+:", line)]
        yield from unparsed("\n".join(line for line in lines if not re.match(r"[!-9;-~]+:", line)))
        fields = [
            (label.lower(), squeeze(given)) for label, given in HeaderParser().parsestr("\n".join(headers)).items()
        ]
        key = dict(fields).get("message-id", "")
        yield from [record("message", key, fields)] if fields else []
        within = name(key or dict(fields).get("date", ""))
        for paragraph in filter(None, map(squeeze, re.split(r"\n[ \t]*\n", body))):
            yield record("paragraph", "", {"text": paragraph}, within)


DOMAIN = Domain(
    _read,
    paper=lambda s: 0.2 * s.coverage("message") + 0.25 * s("message") + 0.4 * s("paragraph") + 0.15 * s.order(),
)
