"""Two or more profiles, each held against the first, with the answer in sentences."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from llm_decay.audit.wording import number
from llm_decay.core.errors import UserError
from llm_decay.core.profile import Measure, Record, read_record
from llm_decay.profiling.comparison import BETTER, WORSE, compare_profiles, key_of
from llm_decay.profiling.request import studies_named
from llm_decay.studies import PROFILE_TESTS

_NUMBERED = re.compile(r"(.*?)(\d{1,15})", re.DOTALL)
# A sentence names at most so many measures.
_MOST_NAMED = 3


def _names(files: Sequence[Path], records: list[Record]) -> list[str]:
    """The models' own, or else the files'."""
    choices = [one.model for one in records], [file.stem.removeprefix("profile-") for file in files], map(str, files)
    counted = (f"{file} ({place})" for place, file in enumerate(files, start=1))
    return next(names for names in map(list, [*choices, counted]) if max(Counter(names).values()) == 1)


def _steps(names: Sequence[str]) -> dict[str, int]:
    """Of more than two names that differ only in a last number, such as checkpoint-500."""
    found = [match for name in names if (match := _NUMBERED.fullmatch(name.rpartition("/")[2]))]
    steps = {name: int(match[2]) for name, match in zip(names, found, strict=False)}
    is_series = len({match[1] for match in found}) == 1 and len(set(steps.values())) == len(names) > 2
    return dict(sorted(steps.items(), key=lambda pair: pair[1])) if is_series else {}


def _only(record: Record, tests: str) -> Record:
    wanted = {PROFILE_TESTS[study].name for study in studies_named(tests)}
    if missing := wanted - {section.test for section in record.sections}:
        raise UserError(f"The profile of {record.model} has no {min(missing)}. Leave that out of --tests.")
    return record.model_copy(update={"sections": [one for one in record.sections if one.test in wanted]})


@dataclass(frozen=True)
class Series:
    records: dict[str, Record]
    # For each but the first, its comparison with the first.
    changes: dict[str, pd.DataFrame]
    # Empty unless they are checkpoints of one training.
    steps: dict[str, int]

    @classmethod
    def of(cls, files: Sequence[Path], tests: str | None = None) -> "Series":
        """Checkpoints are put in the order of their steps: a shell lists checkpoint-1000 before checkpoint-500."""
        records = [record if tests is None else _only(record, tests) for record in map(read_record, files)]
        named = dict(zip(_names(files, records), records, strict=True))
        steps = _steps(list(named))
        first, *later = steps or named
        changes = {name: compare_profiles(named[first], named[name]) for name in later}
        return cls({name: named[name] for name in [first, *later]}, changes, steps)

    @property
    def first(self) -> str:
        return next(iter(self.records))

    @property
    def is_worse(self) -> bool:
        return any((table["outcome"] == WORSE).any() for table in self.changes.values())

    def measures(self, name: str) -> dict[str, Measure]:
        """Those that have a good direction."""
        return {key_of(one): one for section in self.records[name].sections for one in section.measures if one.better}

    def notes(self) -> list[str]:
        lines, own = [], self.records[self.first].made_with.get("fingerprint")
        for name, table in self.changes.items():
            if own and own == self.records[name].made_with.get("fingerprint"):
                lines.append(f"{name} and {self.first} have the same weights.")
            known = {key for one in (self.first, name) for key, found in self.measures(one).items() if found.values}
            if lacking := known - set(table["measure"]):
                lines.append(
                    f"{len(lacking)} measures were not checked, as {name} or {self.first} has no value for them. "
                    "If an earlier llm-decay made one of the profiles, make it again."
                )
        return lines

    def answers(self) -> list[str]:
        return [self._answer(name, table) for name, table in self.changes.items()]

    def _answer(self, name: str, table: pd.DataFrame) -> str:
        worse, better = (table[table["outcome"] == outcome].sort_values("p") for outcome in (WORSE, BETTER))
        gains = f" It is better in {_listed(better)}." * (not better.empty)
        if not worse.empty:
            return f"{name} is worse than {self.first}, in {_listed(worse)}.{gains}"
        shown = {key: one for key, one in self.measures(name).items() if one.headline and not one.guard}
        rows = table[table["measure"].isin(shown) & table["low"].notna()]
        losses = [f"{-row.low:.0f} points in {_plain(row.measure)}" for row in rows.itertuples() if row.low <= -0.5]
        open_to = f" These runs do not rule out a loss of up to {', '.join(losses)}." * bool(losses)
        return f"{name} is not clearly worse than {self.first}.{gains}{open_to}"


def _plain(measure: str) -> str:
    """ "Right answers, in per cent: 0 clauses added" becomes "right answers: 0 clauses added"."""
    table, _, name = measure.partition(": ")
    topic = table.partition(",")[0]
    return f'"{name}"' if topic.startswith("After") else f'"{topic[:1].lower()}{topic[1:]}: {name}"'


def _listed(rows: pd.DataFrame) -> str:
    named = [
        f"{_plain(row.measure)} ({number(row.before)} to {number(row.after) if pd.notna(row.after) else 'no value'})"
        for row in rows.head(_MOST_NAMED).itertuples()
    ]
    return ", ".join(named) + f" and {len(rows) - _MOST_NAMED} more" * (len(rows) > _MOST_NAMED)
