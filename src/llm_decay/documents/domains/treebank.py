"""CoNLL-U: a record for each sentence's comments, and for each token."""

import re
from collections.abc import Iterator
from dataclasses import replace

from conllu.parser import DEFAULT_FIELDS, parse_line
from conllu.serializer import serialize_field

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Namer, Record, each, record, squeeze

_WEIGHTS = {"form": 0.1, "lemma": 0.08, "upos": 0.15, "xpos": 0.07, "feats": 0.1, "head": 0.2, "deprel": 0.15}


def _token(line: str) -> Iterator[Record]:
    cells = dict(zip(DEFAULT_FIELDS, re.split(r"\t| {2,}", line.strip()), strict=True))
    token = parse_line(line.strip(), DEFAULT_FIELDS)
    # Features may come in any order.
    fields = cells | {name: "|".join(sorted(cells[name].split("|"))) for name in ("feats", "misc")}
    yield record("token", serialize_field(token["id"]), fields)


def _read(text: str) -> Iterator[Record]:
    name = Namer()
    for lines in (sentence.strip().split("\n") for sentence in re.split(r"\n[ \t]*\n", text) if sentence.strip()):
        notes = [line[1:].partition("=") for line in lines if line.startswith("#")]
        fields = [(squeeze(label), squeeze(given)) for label, _, given in notes]
        key = dict(fields).get("sent_id", "")
        yield record("sentence", key, fields)
        within = name(key or dict(fields).get("text", lines[0]))
        for token in each(_token, [line for line in lines if not line.startswith("#")]):
            yield replace(token, within=within)


DOMAIN = Domain(
    _read,
    paper=lambda s: (
        s.recall("token")
        * (
            sum(weight * s.fields("token", name) for name, weight in _WEIGHTS.items())
            + (0.1 * s.fields("sentence") + 0.05 * s.order())
        )
    ),
)
