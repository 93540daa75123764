"""Formats in which a line or a paragraph is a record."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from llm_decay.documents.records import Namer, Record, layout, record, squeeze, unparsed, value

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
    """
    compiled = {kind: re.compile(pattern) for kind, pattern in patterns.items()}
    within, name = "", Namer()
    for line in filter(None, map(squeeze, lines)):
        matches = ((kind, found) for kind, pattern in compiled.items() if (found := pattern.fullmatch(line)))
        kind, found = next(matches, ("", None))
        if not found:
            yield from [layout("a ruled line")] if re.fullmatch(RULED, line) else unparsed(line)
            continue
        fields = {label: text for label, text in found.groupdict().items() if text is not None}
        if counter := fields.pop("counter", None):
            yield layout(f"number {counter}")
        key = fields.pop("key", "")
        yield record(kind, key, {label: tidy(text) for label, text in fields.items()}, "" if kind in opens else within)
        if kind in opens:
            within = name(key)
        elif kind in closes:
            within = ""


def unwrapped(text: str, start: str) -> list[str]:
    """Paragraphs as single lines. One ends at a blank line, and before a line that begins with `start`."""
    return re.split(rf"\n(?=[ \t]*(?:\n|{start}))", text)


def sentences(text: str) -> list[str]:
    return list(filter(None, re.split(r"(?:(?<=[.!?])|(?<=[.!?][\"'\u201d\u2019)])) ", squeeze(text))))


def prose(text: str, fields: Callable[[str], Mapping[str, str | None]] = lambda _: {}) -> Iterator[Record]:
    """A record for each sentence, however the lines are wrapped."""
    for paragraph in filter(None, map(sentences, re.split(r"\n[ \t]*\n", text))):
        yield layout(f"a paragraph of {len(paragraph)} sentences")
        yield from (record("sentence", "", {"text": sentence, **fields(sentence)}) for sentence in paragraph)


def columns(line: str, spans: Mapping[str, tuple[int, int | None]]) -> dict[str, str]:
    """Fields of fixed width. Whatever stands between them goes into the field `other`."""
    fields = {name: line[start:end].strip() for name, (start, end) in spans.items()}
    ends = [0, *(len(line) if end is None else end for _, end in spans.values())]
    starts = [*(start for start, _ in spans.values()), len(line)]
    fields["other"] = squeeze(" ".join(line[end:start] for end, start in zip(ends, starts, strict=True)))
    return {name: text for name, text in fields.items() if text}
