"""A table of estimates, one row per condition."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd


def per_group(rows: pd.DataFrame, by: list[str], summary: Callable[[pd.DataFrame], Mapping[str, Any]]) -> pd.DataFrame:
    """The columns `by`, then whatever `summary` gives for the rows that share them."""
    groups = rows.groupby(by, dropna=False)
    return pd.DataFrame([{**dict(zip(by, key, strict=True)), **summary(group)} for key, group in groups])
