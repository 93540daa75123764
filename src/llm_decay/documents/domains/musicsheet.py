"""LilyPond: a record for each note or chord, syllable and command."""

import re
from collections.abc import Iterator
from itertools import groupby

import ly.lex
from ly.lex import lilypond

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import check_brackets, comment_text
from llm_decay.documents.records import Record, comment, layout, line_finder, record, unparsed

_NOTES = (lilypond.Note, lilypond.Rest, lilypond.Spacer, lilypond.Q, lilypond.ChordStart)
_PITCHES = (*_NOTES, lilypond.Octave, lilypond.Accidental, lilypond.ChordEnd)
_MARKS = (lilypond.Articulation, lilypond.Dynamic, lilypond.Slur, lilypond.Beam, lilypond.Direction, lilypond.Tie)


def _events(tokens: list[ly.lex.Token]) -> Iterator[tuple[str, list[ly.lex.Token]]]:
    kind, in_chord = "", False
    event: list[ly.lex.Token] = []
    for token in tokens:
        takes_pitch = bool(event) and isinstance(event[-1], lilypond.PitchCommand)
        begins = ""
        if isinstance(token, _NOTES) and not in_chord and not takes_pitch:
            begins = "note"
        elif isinstance(token, lilypond.LyricText):
            begins = "syllable"
        elif isinstance(token, lilypond.PipeSymbol):
            begins = "bar"
        elif isinstance(token, ly.lex.Error):
            begins = "error"
        elif not in_chord and not isinstance(token, _MARKS):
            is_command = isinstance(token, lilypond.Identifier | lilypond.IdentifierRef | lilypond.Delimiter)
            begins = "command" if (is_command and token != "=") or kind in ("", "bar") else ""
        if begins and event:
            yield kind, event
            event = []
        kind = begins or kind
        in_chord = isinstance(token, lilypond.ChordStart) or (in_chord and not isinstance(token, lilypond.ChordEnd))
        event.append(token)
    yield from [(kind, event)] if event else []


def _read(text: str) -> Iterator[Record]:
    music: list[ly.lex.Token] = []
    check_brackets(re.findall("[{}]", text))
    line = line_finder(text)
    tokens = (token for token in ly.lex.state("lilypond").tokens(text) if token.strip())
    for is_comment, run in groupby(tokens, lambda token: isinstance(token, ly.lex.Comment)):
        if is_comment:
            parts = list(run)
            yield comment(comment_text(" ".join(parts))).at(line(parts[0].pos), line(parts[-1].end - 1))
        else:
            music += run
    # A note with no length has that of the one before.
    length = "4"
    for kind, event in _events(music):
        if kind == "note":
            length = "".join(token for token in event if isinstance(token, lilypond.Duration)) or length
            pitch = " ".join(token for token in event if isinstance(token, _PITCHES))
            marks = " ".join(token for token in event if not isinstance(token, (*_PITCHES, lilypond.Duration)))
            entry = record(kind, "", {"pitch": pitch, "length": length, "marks": marks or None})
        elif kind == "bar":
            entry = layout(" ".join(event))
        else:
            entry = unparsed(" ".join(event))[0] if kind == "error" else record(kind, "", {"text": " ".join(event)})
        yield entry.at(line(event[0].pos), line(event[-1].end - 1))


DOMAIN = Domain(
    _read,
    paper=lambda s: (
        (0.35 * s("note", "pitch") + 0.25 * s("note", "length") + 0.15 * s("note", "marks"))
        + (0.15 * s("syllable") + 0.1 * s("command"))
    ),
)
