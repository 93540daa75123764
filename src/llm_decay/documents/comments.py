"""Comments, in any format: their wrapping is free, and what they stand beside is not."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from llm_decay.documents.matching import ALTERED, KEPT, MOVED, Change
from llm_decay.documents.records import COMMENT, Record, squeeze

_MARKS = " \t#/*;%-<!,"
# Programs read these, so each must keep a line to itself.
_PRAGMA = re.compile(r"!|-\*-|@|/ ?<|noqa|eslint|shellcheck|(?:type|fmt|go|mypy|pylint|ruff|pragma):|\w+=")
_WORD = re.compile(r"\w")


def _code_beside(entry: Record, lines: list[str]) -> str:
    line = squeeze(lines[entry.line - 1]) if entry.line == entry.last <= len(lines) else ""
    return line[: max(line.rfind(entry.fields.get("text", "")), 0)].strip(_MARKS)


def _paragraphs(records: list[Record], lines: list[str]) -> dict[int, list[Record]]:
    """Runs of comments that have neighbouring lines to themselves, by the position of the first."""
    found: dict[int, list[Record]] = {}
    run: list[Record] = []
    for place, entry in enumerate(records):
        text = entry.fields.get("text") if entry.kind == COMMENT else None
        if not text or _PRAGMA.match(text) or _code_beside(entry, lines):
            run = []
        elif run and (run[-1].last + 1, run[-1].within) == (entry.line, entry.within):
            run.append(entry)
        else:
            run = found[place] = [entry]
    return found


def _joined(run: list[Record]) -> str:
    return " ".join(entry.fields["text"] for entry in run)


def unwrapped(before: list[Record], after: list[Record], old: list[str], new: list[str]) -> list[Record]:
    """The candidate's records, with each rewrapped comment wrapped as it was."""
    runs = list(_paragraphs(before, old).values())
    known, wrappings = {_joined(run): run for run in runs}, {tuple(run) for run in runs}
    found = list(after)
    for place, run in reversed(_paragraphs(after, new).items()):
        if tuple(run) not in wrappings and (was := known.get(_joined(run))):
            lines = run[0].line, run[-1].last
            found[place : place + len(run)] = [replace(entry, within=run[0].within).at(*lines) for entry in was]
    return found


class _Place(NamedTuple):
    entry: Record
    is_beside: bool
    # The code on its line, or else the next.
    code: str
    # The code before it, if it opens the file or a blank line follows: it may then be about nothing in particular.
    after: str | None


class _Side:
    def __init__(self, comments: list[Record], lines: list[str]) -> None:
        code = [squeeze(line).strip(_MARKS) for line in lines]
        for entry in reversed(comments):
            code[entry.line - 1 : entry.last] = [_code_beside(entry, lines), *[""] * (entry.last - entry.line)]
        self.counts = Counter(code)
        self.places: defaultdict[str, list[_Place]] = defaultdict(list)
        previous, following = [""], [("", False)]
        for text in code:
            previous.append(text if _WORD.search(text) else previous[-1])
        for text, line in zip(reversed(code), reversed(lines), strict=False):
            below, is_apart = following[-1]
            following.append((text, False) if _WORD.search(text) else (below, is_apart or not line.strip()))
        for entry in comments:
            (text, is_apart), above = following[-min(entry.line, len(following))], previous[entry.line - 1]
            is_beside = bool(_WORD.search(code[entry.line - 1]))
            is_loose = not is_beside and (is_apart or not above)
            self.places[entry.fields.get("text", "")].append(
                _Place(entry, is_beside, text, above if is_loose else None)
            )


def _unmatched(places: list[_Place], others: list[_Place], key: Callable[[_Place], Hashable]) -> Iterator[_Place]:
    left = Counter(map(key, others))
    for place in places:
        left[key(place)] -= 1
        if key(place) is None or left[key(place)] < 0:
            yield place


def _moved(was: _Side, now: _Side) -> Iterator[Record]:
    """Only where both the code that it left and the code that it joined are as they were."""
    for text, olds in was.places.items():
        news = now.places[text]
        for key in (lambda place: (place.is_beside, place.code), lambda place: place.after):
            olds, news = list(_unmatched(olds, news, key)), list(_unmatched(news, olds, key))
        for old, new in zip(olds, news, strict=False):
            if all(not code or was.counts[code] == now.counts[code] for code in (old.code, new.code)):
                yield old.entry


def misplaced(changes: list[Change], old: list[str], new: list[str]) -> list[Change]:
    """A comment that now describes other code is altered, and so is a shebang that is no longer the first line."""
    comments = [change for change in changes if change.record.kind == COMMENT]
    if not any(change.outcome == KEPT for change in comments):
        return changes
    was = _Side([change.before for change in comments if change.before], old)
    now = _Side([change.after for change in comments if change.after], new)
    moved = {id(entry) for entry in _moved(was, now)}
    if old[0].startswith("#!") != new[0].startswith("#!"):
        moved |= {id(change.before) for change in comments if change.record.fields.get("text", "").startswith("!")}
    return [
        replace(change, outcome=ALTERED, note=MOVED)
        if change.outcome == KEPT and id(change.before) in moved
        else change
        for change in changes
    ]
