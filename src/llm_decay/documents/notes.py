"""The changes that the score does not count, and what kind each is."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from llm_decay.core.plurals import counted
from llm_decay.documents.alignment import Hunk
from llm_decay.documents.records import number
from llm_decay.documents.versions import Version
from llm_decay.documents.words import Excerpt, edits, excerpts

_ENDS = {"\n": "LF", "\r\n": "CRLF", "\r": "CR"}
_SPACE = re.compile(r"[ \t\n]")
_QUOTE = re.compile("[\"'`\u2018\u2019\u201c\u201d]")
_NUMBER = re.compile(r"\d+\.\d+")
# Each takes one more kind of difference out of a text.
_FREE: dict[str, Callable[[str], str]] = {
    "spacing": lambda text: _SPACE.sub("", text),
    "quotes": lambda text: _QUOTE.sub("", text),
    "form of a number": lambda text: _NUMBER.sub(lambda found: number(found[0]), text),
    "letter case": str.lower,
}


@dataclass(frozen=True)
class Note:
    kind: str
    # What was there and what is there now, or else a sentence.
    excerpt: Excerpt
    # Zeros, where it is about the whole file.
    old_line: int = 0
    new_line: int = 0
    # The lines that it accounts for.
    old_lines: list[int] = field(default_factory=list)
    new_lines: list[int] = field(default_factory=list)


def remark(kind: str, sentence: str) -> Note:
    return Note(kind, Excerpt([sentence]))


def free_kind(old: str, new: str) -> str:
    """The kind of an edit that formats seldom care about, or "" for any other."""
    for kind, without in _FREE.items():
        if (old := without(old)) == (new := without(new)):
            return kind
    return ""


def _kind(old: str, new: str) -> str:
    if kind := free_kind(old, new):
        return kind
    if not re.search(r"\w", old + new):
        return "punctuation"
    return "numbering" if old.isdecimal() and new.isdecimal() else "written another way"


def note_of(excerpt: Excerpt, olds: list[int], news: list[int], place: tuple[int, int], kind: str = "") -> Note:
    kind = kind or ", ".join(dict.fromkeys(_kind(*change) for change in excerpt.changes))
    old_line = olds[min(excerpt.old_line, len(olds) - 1)] if olds else place[0]
    return Note(kind, excerpt, old_line, news[min(excerpt.new_line, len(news) - 1)] if news else place[1])


def joined(lines: list[str], numbers: list[int]) -> str:
    return "".join(f"{lines[line - 1]}\n" for line in numbers)


def _bare(lines: list[str], numbers: list[int]) -> Counter[str]:
    return Counter(text for line in numbers if (text := lines[line - 1].strip().rstrip(",")))


def on_lines(
    uncounted: list[tuple[list[int], list[int]]], places: list[tuple[int, int]], old: list[str], new: list[str]
) -> Iterator[Note]:
    gone = _bare(old, [line for olds, _ in uncounted for line in olds])
    come = _bare(new, [line for _, news in uncounted for line in news])
    for (olds, news), place in zip(uncounted, places, strict=True):
        was, now = joined(old, olds), joined(new, news)
        left, arrived = _bare(old, olds), _bare(new, news)
        is_moved = list(left) != list(arrived) and left.keys() <= come.keys() and arrived.keys() <= gone.keys()
        kind = "order" if is_moved else "" if (was + now).strip() else "blank lines"
        found = [note_of(excerpt, olds, news, place, kind) for excerpt in excerpts(was, now, edits(was, now))]
        found[0].old_lines.extend(olds)
        found[0].new_lines.extend(news)
        yield from found


def _line_endings(old: str, new: str, changed: list[Hunk]) -> Iterator[Note]:
    olds, news = (re.findall(r"\r\n|\r|\n", text) for text in (old, new))
    if len({*olds, *news}) < 2:
        return
    pairs: list[tuple[str, str]] = []
    usual, x, y = Counter(olds or news).most_common(1)[0][0], 0, 0
    for i, m, j, n in [*changed, Hunk(len(olds), len(olds), len(news), len(news))]:
        pairs += zip_longest(olds[x:i][: max(j - y, 0)], news[y:j], fillvalue=usual)
        pairs += zip_longest(olds[i:m][: n - j], news[j:n], fillvalue=usual)
        x, y = m, n
    differing = Counter(pair for pair in pairs if pair[0] != pair[1])
    for (was, now), count in differing.items():
        line = pairs.index((was, now)) + 1
        sentence = f"{_ENDS[was]} became {_ENDS[now]} on {counted(count, 'line')}"
        yield Note("line endings", Excerpt([sentence]), 0, line)


def on_file(old: Version, new: Version) -> Iterator[Note]:
    if old.name != new.name:
        yield remark("renamed", f"it was {old.name}")
    if old.mode and new.mode and old.mode != new.mode:
        yield remark("mode", f"{old.mode} became {new.mode}")


def on_encoding(old: str, new: str, changed: list[Hunk]) -> Iterator[Note]:
    """What every reader is spared. `changed` are the hunks of lines."""
    if (has_mark := new.startswith("\ufeff")) != old.startswith("\ufeff"):
        yield Note("byte-order mark", Excerpt(["added" if has_mark else "removed"]), 1, 1)
    old, new = old.removeprefix("\ufeff"), new.removeprefix("\ufeff")
    yield from _line_endings(old, new, changed)
    if old and new and (has_end := new[-1] in "\r\n") != (old[-1] in "\r\n"):
        yield remark("final newline", "added" if has_end else "removed")
