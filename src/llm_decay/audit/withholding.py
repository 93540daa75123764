"""The verdicts of an unpublished run, without those that would rest on something it does not show."""

from collections.abc import Sequence

import pandas as pd

from llm_decay.audit.claims import Claim
from llm_decay.audit.contrasts import NotTested, select
from llm_decay.audit.unpublished import UnpublishedRun
from llm_decay.audit.verdicts import run_verdicts


def unpublished_verdicts(claims: Sequence[Claim], run: UnpublishedRun) -> pd.DataFrame:
    """Every null world is drawn, as none is on record."""
    held = [_held(claim, run) for claim in claims]
    verdicts = run_verdicts(held, run)
    tables = {(claim.study, claim.id): test.table for claim in held if (test := claim.tests().get(run.manifest.check))}
    for row in verdicts[verdicts["estimate"].isna()].itertuples():
        if (table := tables[row.study, row.claim]) in run.lacking and run.lacking[table] not in row.reason:
            verdicts.loc[row.Index, "reason"] = (f"{row.reason} " if table in run.derived else "") + run.lacking[table]
    return verdicts


def _held(claim: Claim, run: UnpublishedRun) -> Claim:
    """A claim that is withdrawn keeps its estimate, gets no verdict, and still counts in Holm's correction."""
    part, test = run.part(claim.study), claim.tests().get(run.manifest.check)
    if not (part and test) or claim.withdrawn:
        return claim
    if part.config:
        stand_ins = [name for name, model in part.config.models.items() if model.get("stand_in")]
        return claim.model_copy(update={"withdrawn": f"It used the stand-in '{stand_ins[0]}'."}) if stand_ins else claim
    if not (floor := getattr(test, "floor", None)):
        return claim
    table, unit = floor.table or test.table, floor.unit or getattr(test, "unit", "")
    try:
        rows = select(run.derived[table], floor.where)
        known = rows[unit].where(rows[floor.column or test.column].notna())
        # With one unit, the floor's interval is NaN, which would clear it.
        if (known.groupby(rows[floor.each]).nunique().min() if floor.each else known.nunique()) > 1:
            return claim
        why = f"It needs values for at least two of {unit}."
    except NotTested as error:
        why = str(error)
    except KeyError:
        why = f"The run has no table {table}."
    without_floor = test.model_copy(update={"floor": None})
    reason = f"Its floor cannot be checked. {run.lacking.get(table, why)}"
    return claim.model_copy(update={run.manifest.check: without_floor, "withdrawn": reason})
