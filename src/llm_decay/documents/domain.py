"""What a domain declares."""

import logging
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from llm_decay.documents.records import (
    MOST_CHARACTERS,
    MOST_RECORDS,
    UNPARSED,
    PastLimit,
    Reader,
    Record,
    attempt,
    placed,
)
from llm_decay.documents.shares import Shares


def with_plain_ends(text: str) -> str:
    """Without a byte-order mark, and with line feeds."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def lines_of(text: str) -> list[str]:
    return plain.removesuffix("\n").split("\n") if (plain := with_plain_ends(text)) else []


@dataclass(frozen=True)
class Domain:
    read: Reader
    # The authors' formula, as far as our records allow. None where they score by running or by judging.
    paper: Callable[[Shares], float] | None
    # The kinds of record whose order is content. None: all kinds but those in `unordered`.
    ordered: Collection[str] | None = None
    unordered: Collection[str] = ()
    # Readers for files with other endings.
    also: Mapping[str, Reader] = field(default_factory=dict)
    # Gives the candidate's records under the reference's names, where a format lets names be chosen freely.
    align: Callable[[list[Record], list[Record]], list[Record]] | None = None
    # Where order is otherwise free: the positions of pairs of records that must keep theirs.
    dependencies: Callable[[list[Record]], Iterable[tuple[int, int]]] | None = None
    # Finds a fault that the reader tolerates, in a file's name, text and records. It counts if the reference has none.
    check: Callable[[str, str, list[Record]], Record | None] | None = None
    # Reads both versions if `read` rejects the reference.
    fallback: Reader | None = None
    # False where a fault never spreads past its record, and the parser is slow to start again.
    needs_repair: bool = True
    most_characters: int = MOST_CHARACTERS

    def is_ordered(self, entry: Record) -> bool:
        if entry.kind == UNPARSED:
            return True
        return entry.kind not in self.unordered if self.ordered is None else entry.kind in self.ordered

    def check_size(self, text: str) -> None:
        if len(text) > self.most_characters:
            raise PastLimit(f"has more than {self.most_characters:,} characters")

    def records(self, name: str, text: str) -> list[Record]:
        self.check_size(text)
        text = with_plain_ends(text).rstrip("\n") + "\n"
        # Parsers report faults on the console, and here a fault is a finding.
        muted = logging.root.manager.disable
        logging.disable()
        try:
            with warnings.catch_warnings(action="ignore"):
                found = attempt(self.also.get(PurePosixPath(name).suffix.lower(), self.read), text)
        finally:
            logging.disable(muted)
        if len(found) > MOST_RECORDS:
            raise PastLimit(f"has more than {MOST_RECORDS:,} records")
        # A parser may place a fault after the last line.
        end = text.count("\n")
        return [x if x.last <= end else x.at(min(x.line, end), end) for x in placed(found, text)]
