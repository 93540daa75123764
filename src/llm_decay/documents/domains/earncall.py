"""Transcripts: a record for each sentence, with its speaker."""

import re
from collections.abc import Iterator

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import written_sentences
from llm_decay.documents.records import Record, each, layout, located, pieces, record, squeeze

_SPEAKER = r"[A-Z][\w.'-]*(?: [\w.'-]+){0,5}:\s"


def _turn(turn: str) -> Iterator[Record]:
    if not re.match(_SPEAKER, turn):
        raise ValueError(turn)
    speaker, _, speech = turn.partition(":")
    yield layout(f"a turn of {speaker}").at(1)
    for sentence, line in located(written_sentences(speech) or [""], speech):
        figures = " ".join(re.findall(r"\d[\d,.]*\d|\d", sentence)) or None
        entry = record("sentence", "", {"speaker": squeeze(speaker), "text": squeeze(sentence), "figures": figures})
        yield entry.at(line, line + sentence.rstrip().count("\n"))


DOMAIN = Domain(
    lambda text: each(_turn, pieces(text, _SPEAKER), text),
    paper=lambda s: 0.4 * s("sentence", "text") + 0.35 * s("sentence", "figures") + 0.25 * s("sentence", "speaker"),
)
