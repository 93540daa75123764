"""BIND zone files. Names are compared in full, however they are abbreviated."""

import re
from collections.abc import Iterator

import dns.name
import dns.rdata
import dns.ttl

from llm_decay.documents.domain import Domain
from llm_decay.documents.ordering import barriers
from llm_decay.documents.readers.code import STRING, take_comments
from llm_decay.documents.records import Record, each, record
from llm_decay.documents.shares import root_average

_ENTRY = re.compile(r"(\S*)\s+(?:(?i:(IN|CH|HS))\s+)?(?:(\d\w*)\s+)?(?:(?i:(IN|CH|HS))\s+)?(\S+)\s+(.*)", re.DOTALL)


class _Zone:
    def __init__(self) -> None:
        self.origin = self.apex = dns.name.from_text("no-origin.invalid")
        self.has_origin, self.ttl, self.owner = False, 0, "@"

    def read(self, line: str) -> Iterator[Record]:
        if line.startswith("$"):
            directive, argument = line.strip().split(None, 1)
            if directive.upper() == "$ORIGIN":
                self.origin = dns.name.from_text(argument, self.origin)
                self.apex, self.has_origin = self.apex if self.has_origin else self.origin, True
            elif directive.upper() == "$TTL":
                self.ttl = dns.ttl.from_text(argument)
                argument = str(self.ttl)
            yield record("directive", directive.upper(), {"value": argument})
            return
        if not (found := _ENTRY.match(line)):
            raise ValueError(line)
        owner, early, ttl, late, kind, text = found.groups("")
        if owner:
            self.owner = dns.name.from_text(owner, self.origin).relativize(self.apex).to_text().lower()
        data = dns.rdata.from_text(early or late or "IN", kind, text, self.origin, relativize_to=self.apex)
        own_ttl = dns.ttl.from_text(ttl) if ttl and dns.ttl.from_text(ttl) != self.ttl else None
        fields = {"data": data.to_text(), "ttl": own_ttl, "class": data.rdclass.name}
        yield record("soa" if kind.upper() == "SOA" else "record", f"{self.owner} {kind.upper()}", fields)


def _read(text: str) -> Iterator[Record]:
    text, comments = take_comments(text, ";.*")
    yield from each(_Zone().read, re.findall(rf"(?:{STRING}|\([^()]*\)|.)+", text), text)
    yield from comments


DOMAIN = Domain(
    _read,
    ordered=[],
    dependencies=barriers(lambda entry: entry.key == "$TTL"),
    paper=lambda s: (
        s.coverage("record") ** 2 * s.fields("record", "data") * root_average(s.fields("record", "ttl"), s("soa"))
    ),
)
