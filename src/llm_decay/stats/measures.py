"""A profile's measure, from its value in each independent unit."""

import math
from typing import Any

import numpy as np
import pandas as pd

from llm_decay.core.profile import Better, Measure
from llm_decay.stats.means import mean, proportion


def finite(found: dict[str, Any]) -> dict[str, Any]:
    numbers = {key: float(found[key]) if math.isfinite(found[key]) else None for key in ("estimate", "low", "high")}
    return numbers | {"n": int(found["n"])}


def averaged(
    table: str, name: str, values: pd.Series, better: Better = None, is_percent: bool = False, **marks: Any
) -> Measure:
    """`values` has an entry for each independent unit. An interval for a per cent stays inside 0 to 100."""
    values = values.dropna()
    found = mean(values).columns()
    if is_percent and len(values) > 1 and values.isin([0, 100]).all():
        found["low"], found["high"] = np.multiply(proportion(int(values.eq(100).sum()), len(values)), 100)
    elif is_percent:
        found["low"], found["high"] = np.clip([found["low"], found["high"]], 0, 100)
    return Measure(table=table, name=name, better=better, values=values.to_dict(), **finite(found), **marks)
