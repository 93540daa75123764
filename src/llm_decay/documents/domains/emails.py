"""Mail threads, with a dashed line between messages: a record for each set of headers, and each paragraph."""

import re
from collections.abc import Iterator
from email.parser import HeaderParser
from functools import partial

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Namer, Record, each, located, placed, record, squeeze, unparsed

_HEADER = re.compile(r"[!-9;-~]+:")


def _message(written: str, name: Namer) -> Iterator[Record]:
    head, _, body = written.strip().partition("\n\n")
    lines = re.split(r"\n(?![ \t])", head)
    # The parser drops a line that is no header, or takes it for the start of the body.
    headers = [line for line in lines if _HEADER.match(line)]
    yield from each(unparsed, (line for line in lines if not _HEADER.match(line)), written)
    fields = [(label.lower(), squeeze(given)) for label, given in HeaderParser().parsestr("\n".join(headers)).items()]
    key = dict(fields).get("message-id", "")
    within = name(key or dict(fields).get("date", ""))
    (_, first), *paragraphs = located([head, *re.split(r"\n[ \t]*\n", body)], written)
    yield from placed([record("message", key, fields)] if fields else [], head, first)
    for paragraph, line in paragraphs:
        if squeeze(paragraph):
            yield from placed([record("paragraph", "", {"text": squeeze(paragraph)}, within)], paragraph, line)


def _read(text: str) -> Iterator[Record]:
    messages = re.split(r"(?<!-)-{40,}+[ \t]*\n\s*(?=[A-Za-z-]+: )", text)
    return each(partial(_message, name=Namer()), messages, text)


DOMAIN = Domain(
    _read,
    paper=lambda s: 0.2 * s.coverage("message") + 0.25 * s("message") + 0.4 * s("paragraph") + 0.15 * s.order(),
)
