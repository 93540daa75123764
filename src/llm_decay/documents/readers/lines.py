"""Formats in which a line or a paragraph is a record."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from llm_decay.documents.records import Namer, Record, layout, located, placed, record, squeeze, unparsed, value

RULED = r"[-=_*~]{3,}"


def by_pattern(
    lines: Iterable[str],
    patterns: Mapping[str, str],
    opens: Collection[str] = (),
    closes: Collection[str] = (),
    tidy: Callable[[str], str] = value,
) -> Iterator[Record]:
    """Each line is a record of the first kind whose pattern it matches, once its spaces are single.

    Groups become fields, but `key` is the key and `counter` a running number. A kind in `opens` holds what follows.
    An item of `lines` may span several lines of the file.
    """
    compiled = {kind: re.compile(pattern) for kind, pattern in patterns.items()}
    within, name, following = "", Namer(), 1
    for written in lines:
        first, following = following, following + written.count("\n") + 1
        if not (line := squeeze(written)):
            continue
        matches = ((kind, found) for kind, pattern in compiled.items() if (found := pattern.fullmatch(line)))
        kind, found = next(matches, ("", None))
        if not found:
            yield from placed(
                [layout("a ruled line")] if re.fullmatch(RULED, line) else unparsed(written), written, first
            )
            continue
        fields = {label: text for label, text in found.groupdict().items() if text is not None}
        marks = [layout(f"number {counter}")] if (counter := fields.pop("counter", None)) else []
        key = fields.pop("key", "")
        entry = Record(
            kind, key, {label: tidy(text) for label, text in fields.items()}, "" if kind in opens else within
        )
        yield from placed([*marks, entry], written, first)
        if kind in opens:
            within = name(key)
        elif kind in closes:
            within = ""


def unwrapped(text: str, start: str) -> list[str]:
    """Paragraphs as single lines. One ends at a blank line, and before a line that begins with `start`."""
    return re.split(rf"\n(?=[ \t]*(?:\n|{start}))", text)


def written_sentences(text: str) -> list[str]:
    return [part for part in re.split(r"(?:(?<=[.!?])|(?<=[.!?][\"'\u201d\u2019]))[ \t\n]+", text) if squeeze(part)]


def sentences(text: str) -> list[str]:
    return list(map(squeeze, written_sentences(text)))


def prose(text: str, fields: Callable[[str], Mapping[str, str | None]] = lambda _: {}) -> Iterator[Record]:
    """A record for each sentence, however the lines are wrapped."""
    for paragraph, first in located(re.split(r"\n[ \t]*\n", text), text):
        if parts := written_sentences(paragraph):
            yield from placed([layout(f"a paragraph of {len(parts)} sentences")], paragraph, first)
        for written, line in located(parts, paragraph):
            sentence = squeeze(written)
            yield from placed(
                [record("sentence", "", {"text": sentence, **fields(sentence)})], written, first + line - 1
            )


def columns(line: str, spans: Mapping[str, tuple[int, int | None]]) -> dict[str, str]:
    """Fields of fixed width. Whatever stands between them goes into the field `other`."""
    fields = {name: line[start:end].strip() for name, (start, end) in spans.items()}
    ends = [0, *(len(line) if end is None else end for _, end in spans.values())]
    starts = [*(start for start, _ in spans.values()), len(line)]
    fields["other"] = squeeze(" ".join(line[end:start] for end, start in zip(ends, starts, strict=True)))
    return {name: text for name, text in fields.items() if text}
