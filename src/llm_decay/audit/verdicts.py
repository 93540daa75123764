"""From an estimate to a verdict, and the table of all verdicts."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from llm_decay.audit.claims import Claim, Number, Test
from llm_decay.audit.contrasts import Absent, NotTested, check_columns, estimate
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.manifest import Check
from llm_decay.stats.effects import adjust
from llm_decay.stats.estimate import Estimate

NOT_TESTED = "not tested"
VERDICTS = ("replicated", "smaller", "not replicated", "reversed", "inconclusive", "matches", "differs", NOT_TESTED)
COLUMNS = [
    *("study", "claim", "check", "run", "paper_value", "estimate", "low", "high", "verdict"),
    *("n", "unit", "smallest_effect", "p", "p_holm", "measure", "reason", "needs"),
]
# Enough to read, and few enough that the table is the same on every processor.
DIGITS = 6


def verdict_of(found: Estimate, direction: str, smallest_effect: float) -> str:
    if direction == "none":
        low, high = found.interval(0.90)
        if found.equivalent_to_zero(smallest_effect):
            return "replicated"
        return "not replicated" if low >= smallest_effect or high <= -smallest_effect else "inconclusive"
    low, high = found.interval()
    if direction == "negative":
        low, high = -high, -low
    if high < 0:
        return "reversed"
    if low > 0:
        return "replicated" if high >= smallest_effect else "smaller"
    return "inconclusive" if high >= smallest_effect else "not replicated"


def _outcome(test: Test, run: PublishedRun, smoke: bool) -> dict[str, Any]:
    try:
        found = estimate(test, run.tables)
    except NotTested as reason:
        return {"reason": str(reason), "absent": isinstance(reason, Absent)}
    if math.isnan(found.value):
        return {"reason": "The run has no values for it."}
    # Sums of printed decimals are not exact in binary.
    row: dict[str, Any] = {"estimate": round(found.value, 12)}
    if isinstance(test, Number):
        row["verdict"] = "matches" if abs(found.value - test.paper_value) <= test.tolerance + 1e-9 else "differs"
    else:
        low, high = found.interval(0.90 if test.direction == "none" else 0.95)
        row |= {"low": low, "high": high, "n": found.n, "p": found.p}
        if math.isnan(found.se):
            row["reason"] = f"Too few units for an interval (n = {found.n})."
        elif found.se == 0 and found.value == test.offset:
            row["reason"] = "The measure is the same in every condition and unit, so it may have no room to move."
        else:
            row["verdict"] = verdict_of(found, test.direction, test.threshold)
    if smoke:
        row |= {"verdict": NOT_TESTED, "reason": "A smoke run gives no verdicts."}
    return row


def _row(claim: Claim, check: Check, test: Test | None, **outcome: Any) -> dict[str, Any]:
    row: dict[str, Any] = {"study": claim.study, "claim": claim.id, "check": check, "verdict": NOT_TESTED}
    if test:
        row |= {"paper_value": test.paper_value, "measure": test.measure}
        if not isinstance(test, Number):
            row |= {"unit": test.unit, "smallest_effect": test.threshold}
    row |= outcome
    return row | ({"needs": test.needs} if test and row["verdict"] == NOT_TESTED else {})


def _rows_of(claim: Claim, run: PublishedRun) -> list[dict[str, Any]]:
    check, part = run.manifest.check, run.part(claim.study)
    if part is None or (test := claim.tests().get(check)) is None:
        return []
    smoke = bool(part.config and part.config.smoke)
    return [_row(claim, check, test, run=run.manifest.run, **_outcome(test, run, smoke))]


def run_verdicts(claims: Iterable[Claim], run: PublishedRun) -> pd.DataFrame:
    """A row for each claim that this run's kind of check applies to."""
    return _as_table([row for claim in claims for row in _rows_of(claim, run)])


def all_verdicts(claims: Iterable[Claim], runs: Sequence[PublishedRun]) -> pd.DataFrame:
    """A row for each claim, check and run that has its experiment, and one for each check that no run has made."""
    rows = []
    for claim in claims:
        check_columns([claim], runs)
        made = [row for run in runs for row in _rows_of(claim, run)]
        for check, test in claim.tests().items():
            own = [row for row in made if row["check"] == check]
            tried = [row for row in own if not row.get("absent")]
            reason = (
                f"No published {check} has this experiment." if own else f"No {check} of this study has been published."
            )
            rows += tried or [_row(claim, check, test, reason=reason)]
        if claim.untested:
            rows.append(_row(claim, "rerun", None, reason=claim.untested.why, needs=claim.untested.needs))
    return _as_table(rows)


def _as_table(rows: list[dict[str, Any]]) -> pd.DataFrame:
    """Verdicts rest on each claim's own interval. `p_holm` corrects for all of a study's tests in one run."""
    table = pd.DataFrame(rows, columns=COLUMNS).astype({"p": float})
    return table.assign(p_holm=table.groupby(["study", "run"], dropna=False)["p"].transform(adjust))
