"""Numbers and verdicts as people read them."""

from typing import Any

import pandas as pd

from llm_decay.audit.verdicts import VERDICTS


def number(value: Any) -> str:
    if pd.isna(value):
        return "-"
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value + 0:.3g}"


def with_interval(row: Any) -> str:
    """`row` has estimate, low and high."""
    interval = "" if pd.isna(row["low"]) else f" ({number(row['low'])} to {number(row['high'])})"
    return number(row["estimate"]) + interval


def tally(verdicts: pd.DataFrame) -> dict[str, int]:
    """How often each verdict is given, in a fixed order."""
    counts = verdicts["verdict"].value_counts()
    return {verdict: int(counts[verdict]) for verdict in VERDICTS if verdict in counts}
