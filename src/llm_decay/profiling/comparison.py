"""Holds one profile against another, item by item."""

import math

import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.core.profile import Measure, Record
from llm_decay.profiling.sensitivity import LEVEL
from llm_decay.stats.effects import adjust
from llm_decay.stats.means import mean

WORSE, BETTER, CHANGED = "WORSE", "better", "changed"


def key_of(found: Measure) -> str:
    """As the column `measure` of a comparison has it."""
    return f"{found.table}: {found.name}"


def _require_same_work(before: Record, after: Record) -> None:
    earlier, later = ({section.test: section.work for section in one.sections} for one in (before, after))
    if odd := sorted(earlier.keys() ^ later.keys()):
        test = "tested a corpus" if odd[0] == "corpus" else f"has {odd[0]}"
        raise UserError(f"Only one of these profiles {test}. Make both with the same options, or choose with --tests.")
    if different := [test for test in later if later[test] != earlier[test]]:
        size = f"--size {before.size}" + f" --items {before.items}" * bool(before.items)
        is_same_size = (before.size, before.items) == (after.size, after.items)
        remedy = "the same texts, documents and limits" if is_same_size else size
        raise UserError(f"These profiles did different work in their {different[0]}. Make both with {remedy}.")


def _change(old: Measure, new: Measure) -> dict[str, float]:
    gaps = [value - old.values[item] for item, value in new.values.items() if item in old.values]
    change = mean(gaps)
    # The same change in every item has no spread to test against. One more item, with no change, gives it one.
    is_uniform = change.n > 1 and change.value and change.se <= 1e-9 * abs(change.value)
    return change.columns() | {"p": mean([*gaps, 0]).p if is_uniform else change.p}


def compare_profiles(before: Record, after: Record) -> pd.DataFrame:
    """A row for each mean. Those that can be worse are one family for Holm's correction, and the rest another."""
    _require_same_work(before, after)
    earlier = {(one.test, found.table, found.name): found for one in before.sections for found in one.measures}
    rows = [
        {"test": section.test, "measure": key_of(new), "better": new.better, "guard": new.guard}
        | {"before": old.estimate, "after": new.estimate, **_change(old, new)}
        for section in after.sections
        for new in section.measures
        if (old := earlier.get((section.test, new.table, new.name))) and old.values
    ]
    if not rows:
        raise UserError("The first profile has no value that the second could be held against.")
    table = pd.DataFrame(rows).astype({"before": float, "after": float, "p": float})
    table["p"] = table.groupby(table["better"].isna())["p"].transform(adjust)
    gain = table["estimate"] * table["better"].map({"higher": 1, "lower": -1}).astype(float)
    outcome = gain.map(lambda value: CHANGED if math.isnan(value) else BETTER if value > 0 else WORSE)
    outcome = outcome.where(table["p"] < LEVEL, "").mask(table["better"].notna() & table["after"].isna(), WORSE)
    is_idle = (table.pop("guard") & (outcome == WORSE)).groupby(table["test"]).transform("any")
    return table.assign(outcome=outcome.mask(is_idle & (outcome == BETTER), CHANGED))
