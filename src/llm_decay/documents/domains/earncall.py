"""Transcripts: a record for each sentence, with its speaker."""

import re
from collections.abc import Iterator

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import sentences
from llm_decay.documents.records import Record, layout, pieces, record, squeeze, unparsed

_SPEAKER = r"[A-Z][\w.'-]*(?: [\w.'-]+){0,5}:\s"


def _read(text: str) -> Iterator[Record]:
    for turn in pieces(text, _SPEAKER):
        if not re.match(_SPEAKER, turn):
            yield from unparsed(turn)
            continue
        speaker, _, speech = turn.partition(":")
        yield layout(f"a turn of {speaker}")
        for sentence in sentences(speech) or [""]:
            figures = " ".join(re.findall(r"\d[\d,.]*\d|\d", sentence)) or None
            yield record("sentence", "", {"speaker": squeeze(speaker), "text": sentence, "figures": figures})


DOMAIN = Domain(
    _read,
    paper=lambda s: 0.4 * s("sentence", "text") + 0.35 * s("sentence", "figures") + 0.25 * s("sentence", "speaker"),
)
