"""Holds one profile against another, item by item."""

import math

import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.core.profile import Record
from llm_decay.stats.effects import adjust
from llm_decay.stats.means import mean

WORSE, BETTER, CHANGED = "WORSE", "better", "changed"
_LEVEL = 0.05


def compare_profiles(before: Record, after: Record) -> pd.DataFrame:
    """A row for each mean. Those that can be worse are one family for Holm's correction, and the rest another."""
    earlier = {section.test: section for section in before.sections}
    if set(earlier) != {section.test for section in after.sections}:
        raise UserError("Only one of these profiles tested a corpus. Make both with the same options.")
    rows = []
    for section in after.sections:
        if section.work != earlier[section.test].work:
            remedy = f"--size {before.size}" if before.size != after.size else "the same texts, documents and limits"
            raise UserError(f"These profiles did different work in their {section.test}. Make both with {remedy}.")
        old = {(found.table, found.name): found for found in earlier[section.test].measures}
        for new in section.measures:
            if (first := old.get((new.table, new.name))) and first.values:
                change = mean(pd.Series(new.values, dtype=float) - pd.Series(first.values, dtype=float))
                # A change that is the same in every unit has no spread. The sign test stands in.
                p = 2 ** (1 - change.n) if change.se == 0 and change.value else change.p
                names = {"test": section.test, "measure": f"{new.table}: {new.name}", "better": new.better}
                rows.append(names | {"before": first.estimate, "after": new.estimate, "p": p} | change.columns())
    table = pd.DataFrame(rows).astype({"before": float, "after": float, "p": float})
    table["p"] = table.groupby(table["better"].isna())["p"].transform(adjust)
    gain = table["estimate"] * table["better"].map({"higher": 1, "lower": -1}).astype(float)
    outcome = gain.map(lambda value: CHANGED if math.isnan(value) else BETTER if value > 0 else WORSE)
    is_lost = table["better"].notna() & table["after"].isna()
    return table.assign(outcome=outcome.where(table["p"] < _LEVEL, "").mask(is_lost, WORSE))
