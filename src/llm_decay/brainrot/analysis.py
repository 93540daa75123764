"""Score by share of junk."""

from typing import Any

import pandas as pd

from llm_decay.models.statuses import status_shares
from llm_decay.stats.grouping import per_group
from llm_decay.stats.means import rate
from llm_decay.tables import Tables

_CONDITION = ["model", "task", "arm", "junk_percent"]


def analyse(rows: Tables) -> Tables:
    """Every reply is scored as it stands, as in RULER. The shares of empty and cut-off ones stand beside the score."""
    items = rows["brainrot_items"]
    return {"brainrot_dose": per_group(items, _CONDITION, _accuracy).merge(status_shares(items, _CONDITION))}


def _accuracy(items: pd.DataFrame) -> dict[str, Any]:
    by_seed = items.groupby("seed")["score"]
    return rate(by_seed.sum(), by_seed.size())


def headline(estimates: Tables) -> pd.Series:
    dose = estimates["brainrot_dose"]
    arm = [f"junk{percent:.0f}" if pd.notna(percent) else "base" for percent in dose["junk_percent"]]
    return dose.assign(arm=arm).set_index(["model", "task", "arm"])["estimate"]
