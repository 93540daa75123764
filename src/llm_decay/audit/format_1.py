"""The verdicts of a run in format 1, by the rule that it was published under: no nulls, and no correction.

Only `verify` and `compare` use it. The audit gives every run today's verdicts.
"""

import math
from collections.abc import Iterable
from typing import Any

import pandas as pd

from llm_decay.audit.claims import Claim, Number, Test
from llm_decay.audit.contrasts import AtFloor, NotTested, estimate
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.rule import NOT_TESTED, level_of, matches, verdict_of
from llm_decay.stats.effects import adjust

COLUMNS = [
    *("study", "claim", "check", "run", "paper_value", "estimate", "low", "high", "verdict"),
    *("n", "unit", "smallest_effect", "p", "p_holm", "measure", "reason", "needs"),
]


def _outcome(test: Test, run: PublishedRun, smoke: bool) -> dict[str, Any]:
    try:
        found = estimate(test, run.tables)
    except AtFloor as low:
        return {"reason": f"{low.floor.reason} ({low.level.value:.3g}, against a floor of {low.floor.at:g})."}
    except NotTested as reason:
        return {"reason": str(reason)}
    if math.isnan(found.value):
        return {"reason": "The run has no values for it."}
    row: dict[str, Any] = {"estimate": round(found.value, 12)}
    if isinstance(test, Number):
        row["verdict"] = "matches" if matches(test, found) else "differs"
    else:
        row |= dict(zip(("low", "high"), found.interval(level_of(test.direction)), strict=True), n=found.n, p=found.p)
        if math.isnan(found.se):
            row["reason"] = f"Too few units for an interval (n = {found.n})."
        elif found.se == 0 and found.value == test.offset:
            row["reason"] = "The measure is the same in every condition and unit, so it may have no room to move."
        else:
            row["verdict"] = verdict_of(found, test.direction, test.threshold)
    return row | ({"verdict": NOT_TESTED, "reason": "A smoke run gives no verdicts."} if smoke else {})


def run_verdicts(claims: Iterable[Claim], run: PublishedRun) -> pd.DataFrame:
    check, rows = run.manifest.check, []
    for claim in claims:
        if (part := run.part(claim.study)) and (test := claim.tests().get(check)):
            row = {"study": claim.study, "claim": claim.id, "check": check, "run": run.manifest.run}
            row |= test.columns() | {"verdict": NOT_TESTED} | _outcome(test, run, part.is_smoke)
            rows.append(row | ({"needs": test.needs} if row["verdict"] == NOT_TESTED else {}))
    table = pd.DataFrame(rows, columns=COLUMNS).astype({"p": float})
    return table.assign(p_holm=table.groupby("study")["p"].transform(adjust))
