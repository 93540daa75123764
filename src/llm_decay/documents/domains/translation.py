"""gettext catalogues."""

import re
from collections.abc import Iterator

import polib

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Record, comment, each, record, squeeze

_LINE = re.compile(r'#.*|(?:msg\w+(?:\[\d+\])?\s+)?"(?:\\.|[^"\\])*"')
# polib would take a text that names a file for that file, and an opening comment for the catalogue's own.
_LEAD = 'msgid "\0"\nmsgstr ""\n\n'


def _entries(text: str) -> Iterator[Record]:
    lines = [line.strip() for line in text.strip().split("\n")]
    keywords = [line.split()[0] for line in lines if line.startswith("msg")]
    # polib reads past a missing quote or translation, and lets the second of two translations win.
    if not all(map(_LINE.fullmatch, lines)) or len(set(keywords)) < len(keywords) * (keywords.count("msgid") == 1):
        raise ValueError(text)
    if not any(re.match(r"(#~\s*)?msgstr", line) for line in lines):
        if keywords:
            raise ValueError(text)
        yield from (comment(line[1:]) for line in lines)
        return
    # The header is an entry like any other here.
    text = re.sub(r'(?m)^msgid ""(?=\s*msgstr)', 'msgid "\1"', text)
    for entry in list(polib.pofile(_LEAD + text))[1:]:
        fields = [("translation", entry.msgstr), *((f"translation {n}", t) for n, t in entry.msgstr_plural.items())]
        if entry.msgid == "\1":
            fields = [(name, text.strip()) for name, _, text in (x.partition(":") for x in entry.msgstr.splitlines())]
        others = {
            "plural": entry.msgid_plural,
            "flags": " ".join(sorted(entry.flags)),
            "comment": squeeze(entry.tcomment),
            "comment in source": squeeze(entry.comment),
            "comment on places": " ".join(sorted(":".join(place) for place in entry.occurrences)),
            "previous": " ".join(
                filter(None, [entry.previous_msgctxt, entry.previous_msgid, entry.previous_msgid_plural])
            ),
            "obsolete": entry.obsolete,
        }
        kind, key = ("header", "header") if entry.msgid == "\1" else ("message", entry.msgid_with_context)
        yield record(kind, key, [*fields, *((name, text) for name, text in others.items() if text)])


DOMAIN = Domain(
    lambda text: each(_entries, re.split(r"\n[ \t]*\n", text), text),
    ordered=[],
    paper=lambda s: (
        s.coverage("message") ** 2
        * (
            (0.4 * s.fields("message", "translation") + 0.1 * s.fields("message", "flags") + 0.1 * s("header"))
            + (0.15 * s.fields("message", "comment") + 0.1 * s.order() + 0.15 * s.coverage("message"))
        )
    ),
)
