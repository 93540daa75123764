"""CoNLL-U: a record for each sentence's comments, and for each token."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

from conllu.parser import DEFAULT_FIELDS, parse_line
from conllu.serializer import serialize_field

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Namer, Record, each, layout, located, record, squeeze

_WEIGHTS = {"form": 0.1, "lemma": 0.08, "upos": 0.15, "xpos": 0.07, "feats": 0.1, "head": 0.2, "deprel": 0.15}


def _token(line: str) -> Iterator[Record]:
    cells = dict(zip(DEFAULT_FIELDS, re.split(r"\t| {2,}", line.strip()), strict=True))
    token = parse_line(line.strip(), DEFAULT_FIELDS)
    # Features may come in any order.
    fields = cells | {name: "|".join(sorted(cells[name].split("|"))) for name in ("feats", "misc")}
    yield from [] if line.count("\t") == len(cells) - 1 else [layout("spaces between fields")]
    yield record("token", serialize_field(token["id"]), fields)


def _sentence(text: str, name: Namer) -> Iterator[Record]:
    """Its comments come before its tokens."""
    lines = text.strip().split("\n")
    notes = [line[1:].partition("=") for line in takewhile(lambda line: line.startswith("#"), lines)]
    fields = [(squeeze(label), squeeze(given)) for label, _, given in notes]
    key = dict(fields).get("sent_id", "")
    first = next(located(lines, text))[1]
    yield record("sentence", key, fields).at(first, first + len(notes) - 1)
    within = name(key or dict(fields).get("text", lines[0]))
    yield from (replace(token, within=within) for token in each(_token, lines[len(notes) :], text))


def _read(text: str) -> Iterator[Record]:
    return each(partial(_sentence, name=Namer()), re.split(r"\n[ \t]*\n", text), text)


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
