"""What a domain declares."""

import logging
import warnings
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from llm_decay.documents.records import MOST_CHARACTERS, MOST_RECORDS, PastLimit, Reader, Record, attempt
from llm_decay.documents.shares import Shares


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

    def is_ordered(self, entry: Record) -> bool:
        return entry.kind not in self.unordered if self.ordered is None else entry.kind in self.ordered

    def records(self, name: str, text: str) -> list[Record]:
        if len(text) > MOST_CHARACTERS:
            raise PastLimit(f"has more than {MOST_CHARACTERS:,} characters")
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\n") + "\n"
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
        return found
