"""Which words of a text changed, and excerpts that show them in their place."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from llm_decay.documents.alignment import Hunk, hunks

_TOKEN = re.compile(r"\\[nt]|\w+(?:\.\d+)*|[^\w \t\n]")
_LINE = re.compile(r".*\n|.+")
_OPENS = re.compile(r"""[<(\[{"'/]""")
_CONTEXT = 48
# Long texts that share less than this are shown as replaced, since what they do share is chance.
_LONG, _RELATED = 400, 0.25


@dataclass(frozen=True, slots=True)
class Excerpt:
    # Text that stayed, or what was there with what is there now.
    parts: list[str | tuple[str, str]]
    # Of its first change, counted from 0 in the texts that were compared.
    old_line: int = 0
    new_line: int = 0

    @property
    def changes(self) -> list[tuple[str, str]]:
        return [part for part in self.parts if isinstance(part, tuple)]

    def side(self, which: int) -> str:
        return "".join(part if isinstance(part, str) else part[which] for part in self.parts)


def edits(old: str, new: str) -> list[Hunk]:
    """In characters. Lines are aligned first, then words, and the white space between equal words last."""
    sides = _LINE.findall(old), _LINE.findall(new)
    olds, news = ([0, *accumulate(map(len, lines))] for lines in sides)
    stretches = (Hunk(olds[i], olds[m], news[j], news[n]) for i, m, j, n in hunks(*sides))
    return [edit for stretch in stretches for edit in _in_words(old, new, stretch)]


def _in_words(old: str, new: str, stretch: Hunk) -> Iterator[Hunk]:
    if stretch.old_start == stretch.old_end or stretch.new_start == stretch.new_end:
        yield stretch
        return
    olds, news = list(_TOKEN.finditer(old, *stretch[:2])), list(_TOKEN.finditer(new, *stretch[2:]))
    equal, x, y = [], 0, 0
    for i, m, _, n in [*hunks([word[0] for word in olds], [word[0] for word in news]), (len(olds), 0, 0, 0)]:
        equal += [(*olds[x + step].span(), *news[y + step].span()) for step in range(i - x)]
        x, y = m, n
    written = min(sum(len(word[0]) for word in side) for side in (olds, news))
    if written > _LONG and sum(end - start for start, end, _, _ in equal) < _RELATED * written:
        equal = []
    i, j, done = stretch.old_start, stretch.new_start, stretch.old_start
    for m, after_old, n, after_new in [*equal, (stretch.old_end, 0, stretch.new_end, 0)]:
        if old[i:m] != new[j:n]:
            while i < m and j < n and old[i] == new[j] and old[i] in " \t\n":
                i, j = i + 1, j + 1
            while i < m and j < n and old[m - 1] == new[n - 1] and old[m - 1] in " \t\n":
                m, n = m - 1, n - 1
            # `[-</a>-]</b>` reads better than `</[-a></-]b>`.
            while (
                (i == m or j == n) and i > done and _OPENS.match(old[i - 1]) and old[m - 1] == new[n - 1] == old[i - 1]
            ):
                i, m, j, n = i - 1, m - 1, j - 1, n - 1
            done = m
            yield Hunk(i, m, j, n)
        i, j = after_old, after_new


def excerpts(old: str, new: str, marked: Iterable[Hunk]) -> list[Excerpt]:
    """Edits that stand close together on a line share an excerpt."""
    groups: list[list[Hunk]] = []
    for edit in marked:
        done = groups[-1][-1].new_end if groups else 0
        if groups and edit.new_start - done <= 2 * _CONTEXT and "\n" not in new[done : edit.new_start]:
            groups[-1].append(edit)
        else:
            groups.append([edit])
    found, old_line, new_line, previous = [], 0, 0, Hunk(0, 0, 0, 0)
    for group in groups:
        old_line += old.count("\n", previous.old_start, group[0].old_start)
        new_line += new.count("\n", previous.new_start, group[0].new_start)
        previous = group[0]
        found.append(Excerpt([part for part in _parts(old, new, group) if part], old_line, new_line))
    return found


def _parts(old: str, new: str, group: list[Hunk]) -> Iterator[str | tuple[str, str]]:
    done = group[0].new_start
    lead = new[max(done - _CONTEXT - 1, 0) : done].rpartition("\n")[2]
    yield f"...{lead[1:]}" if len(lead) > _CONTEXT else lead
    for edit in group:
        yield new[done : edit.new_start]
        change = old[edit.old_start : edit.old_end], new[edit.new_start : edit.new_end]
        yield change
        done = edit.new_end
    is_whole_lines = not lead and len(group) == 1 and all(side[-1:] in ("", "\n") for side in change)
    rest = "" if is_whole_lines else new[done : done + _CONTEXT + 1].partition("\n")[0]
    yield f"{rest[:-1]}..." if len(rest) > _CONTEXT else rest
