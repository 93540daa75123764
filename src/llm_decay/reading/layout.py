"""Lays a transcript out for a terminal. Every line of a quoted text is behind a bar, and none of our own is."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator

from llm_decay.core.transcripts import Heading, Line, Quote

# What is shown of a text that may be shortened.
_MOST_CHARACTERS, _MOST_LINES = 500, 24
_LABEL = 7


class Title(Heading):
    """It heads a kind of case."""


def laid_out(lines: Iterable[Line], width: int, full: bool) -> Iterator[str]:
    for line in lines:
        if isinstance(line, Quote):
            yield from _quote(line, width, full)
        elif isinstance(line, Heading):
            mark = "==" if isinstance(line, Title) else "--"
            yield from ("", f"{mark} {printable(line.text)}")
        else:
            yield from textwrap.wrap(printable(line), width, subsequent_indent="  ", break_on_hyphens=False) or [""]


def printable(line: str) -> str:
    """Unusual spaces become plain ones. Any other character that a terminal might obey, or hide, becomes `?`."""
    if line.isprintable():
        return line
    return "".join(
        character if character.isprintable() else " " if unicodedata.category(character) == "Zs" else "?"
        for character in line.expandtabs(4)
    )


def _shortened(text: str) -> str:
    kept = "\n".join(text.split("\n")[:_MOST_LINES])[:_MOST_CHARACTERS]
    # Saying that a few words are left out would take as much room as they do.
    if len(text) - len(kept) < _MOST_CHARACTERS // 5:
        return text
    return kept[:end] if (end := max(kept.rfind(" "), kept.rfind("\n"))) > len(kept) // 2 else kept


def _quote(quote: Quote, width: int, full: bool) -> Iterator[str]:
    text = quote.text.replace("\r\n", "\n").removesuffix("\n")
    shown = text if full or quote.whole else _shortened(text)
    margin = " " * (2 + _LABEL * bool(quote.label))
    label = f"{quote.label:>{len(margin) - 1}} "
    for line in map(printable, shown.split("\n")):
        # A line that the terminal had to break would go on without its bar.
        is_wide = not line.isascii() and any(unicodedata.east_asian_width(character) in "WF" for character in line)
        room = (width - len(margin) - 2) // (2 if is_wide else 1)
        for piece in textwrap.wrap(line, room, break_on_hyphens=False) or [""]:
            yield f"{label}| {piece}".rstrip()
            label = margin
    if len(shown) < len(text):
        yield f"{margin}({len(text) - len(shown):,} more characters)"
