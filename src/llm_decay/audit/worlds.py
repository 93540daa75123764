"""Runs each test on worlds drawn from its null, and keeps which of them earned a verdict."""

import random
from pathlib import Path
from typing import Any

import pandas as pd
from numpy.random import RandomState

from llm_decay.audit.claims import Claim, Test
from llm_decay.audit.nulls import worlds_of, wrong_verdicts
from llm_decay.audit.rule import judge
from llm_decay.core.derived import Derived
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_value
from llm_decay.core.seeds import derive_seed
from llm_decay.core.tables import read_table

WORLDS = 200
# A test that its null passes more often than this gives no verdict.
HIGHEST_RATE = 0.1
# With so many passes among the first worlds, their rate is within two standard errors of that. Then more are drawn.
_CLOSE, _MORE_WORLDS = range(12, 29), 1000
_KEY = ["study", "claim", "run", "null", "test", "seed"]
COLUMNS = [*_KEY, "worlds", "null_pass_rate", "passed"]


def _count(passed: set[int]) -> int:
    return _MORE_WORLDS if sum(number < WORLDS for number in passed) in _CLOSE else WORLDS


class Worlds:
    """Draws every world, unless `recorded` has the test. Then it draws `sample` of them, and trusts the rest if
    those agree. The sample differs from call to call, so nobody can tell which worlds are safe to misreport.
    """

    def __init__(self, recorded: Path | None = None, sample: int = 0) -> None:
        self._recorded = _read(recorded) if recorded and recorded.is_file() else {}
        self._sample = sample
        self._rows: list[dict[str, Any]] = []
        # How many worlds were really drawn.
        self.drawn = 0

    def pass_rate(self, claim: Claim, test: Test, null: str, run: str, tables: Derived) -> float:
        seed = derive_seed(claim.study, claim.id, null)
        key = (claim.study, claim.id, run, null, f"sha256:{hash_value(test.method())[:12]}", seed)
        passed = self._recorded.get(key)
        if passed is None or self._sample:
            world, wrong = worlds_of(claim.study, null, test, tables), wrong_verdicts(claim.study, null)

            def passing(numbers: Any) -> set[int]:
                self.drawn += len(numbers)
                return {number for number in numbers if judge(test, world(RandomState([seed, number])))[0] in wrong}

            if passed is None or passing(sample := self._sampled(passed)) != sample & passed:
                passed = passing(range(WORLDS))
                passed |= passing(range(WORLDS, _count(passed)))
        count, listed = _count(passed), " ".join(f"#{number}" for number in sorted(passed))
        self._rows.append(dict(zip(COLUMNS, (*key, count, len(passed) / count, listed or None), strict=True)))
        return len(passed) / count

    def _sampled(self, passed: set[int]) -> set[int]:
        """One that is said to pass is among them, as such worlds are few."""
        return {*random.sample(range(_count(passed)), self._sample), *random.sample(sorted(passed), bool(passed))}

    def table(self) -> pd.DataFrame:
        """A row for each test so far. World n is drawn by RandomState([seed, n])."""
        return pd.DataFrame(self._rows, columns=COLUMNS)


def _read(path: Path) -> dict[tuple[Any, ...], set[int]]:
    try:
        table = read_table(path)
        passed = [{int(word.lstrip("#")) for word in text.split()} for text in table["passed"].astype("str").fillna("")]
        return dict(zip(table[_KEY].itertuples(index=False, name=None), passed, strict=True))
    except (KeyError, ValueError) as error:
        raise UserError(f"{path} is not a table of null worlds ({error!r}). Restore it.") from error
