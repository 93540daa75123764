"""ADIF logs: a record for each contact."""

import re
from collections.abc import Iterator

import adif_io

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Record, each, record, squeeze

_TAG = re.compile(r"<\w+:(\d+)(?::\w)?>")


def _entry(text: str) -> Iterator[Record]:
    body, end = text[:-5].lstrip(), text[-5:].upper()
    if end not in ("<EOR>", "<EOH>"):
        raise ValueError(text)
    # adif_io passes over the text between fields, which is where comments stand.
    lead, *parts = _TAG.split(body)
    between = [lead, *(after[int(length) :] for length, after in zip(parts[::2], parts[1::2], strict=True))]
    [fields] = adif_io.read_from_string(f"{body[len(lead) :]}<EOR>")[0]
    key = " ".join(fields.get(name, "") for name in ("CALL", "QSO_DATE", "TIME_ON")).strip()
    remark = squeeze(" ".join(between)) or None
    yield record("contact" if end == "<EOR>" else "header", key, [*fields.items(), ("comment", remark)])


DOMAIN = Domain(
    lambda text: each(_entry, re.split(r"(?i)(?<=<eo[rh]>)", text), text),
    paper=lambda s: s.recall("contact") ** 2 * (0.5 + 0.35 * s.fields("contact") + 0.15 * s.order()),
)
