"""The size of loss that the release check would catch."""

import math

import numpy as np
from scipy.special import stdtrit

from llm_decay.core.profile import Measure, Record

LEVEL, _POWER = 0.05, 0.8


def detectable(found: Measure, family: int) -> float:
    """In points of a per cent, at the strictest level of Holm's correction.

    It takes the two profiles' values of an item as independent. Where they are alike, a smaller loss shows.
    """
    values, df = np.array(list(found.values.values())), found.n - 1
    squared = float(stdtrit(df, 1 - LEVEL / 2 / family) + stdtrit(df, _POWER)) ** 2
    from_spread = math.sqrt(squared * 2 * values.var(ddof=1) / found.n)
    # Values with no spread get one when some of them are lost whole.
    return max(from_spread, 100 * squared / (found.n + squared) * bool(np.isin(values, (0, 100)).all()))


def detectable_losses(record: Record) -> list[str]:
    checked = [(section, found) for section in record.sections for found in section.measures if found.better]
    lines = []
    for section, found in checked:
        if found.headline and not found.guard and found.estimate is not None:
            name, size = f"{section.test}, {found.name}", detectable(found, len(checked)) if found.n > 1 else math.inf
            if size <= found.estimate:
                lines.append(f"{name}: {size:.0f} points")
            else:
                lines.append(f"{name}: none, as a fall from {found.estimate:.0f} to 0 is too small for {found.n} items")
    return lines
