"""Do chains grow alike in meaning? Estimates from the rows of similarity.py."""

from typing import Any

import numpy as np
import pandas as pd

from llm_decay.stats.grouping import per_group
from llm_decay.stats.jackknife import jackknife


def similarity_table(pairs: pd.DataFrame) -> pd.DataFrame:
    """`estimate` is the gain in similarity between chains of different texts.

    `slope` regresses the last similarity on the first over all pairs of chains, as a disabled step of the release
    does. A text is in many pairs, so the jackknife leaves out all of them at once.
    """
    return per_group(pairs.astype({"other": str}), ["model", "task"], _summary)


def _summary(rows: pd.DataFrame) -> dict[str, Any]:
    rows = rows[rows["pairs"] > 0]
    text, names = pd.factorize(pd.concat([rows["start"], rows["other"]]))
    one, other = text.reshape(2, -1)
    x, y, pairs = (rows[name].to_numpy(dtype=float) for name in ("first", "last", "pairs"))

    def replicate(left_out: int) -> list[float]:
        weights = pairs * (one != left_out) * (other != left_out)
        apart = weights * (one != other)
        with np.errstate(all="ignore"):
            centred = x - weights @ x / weights.sum()
            varies = weights @ centred**2 > 1e-12
            slope = weights @ (centred * y) / (weights @ centred**2) if varies else np.nan
            return [apart @ x / apart.sum(), apart @ y / apart.sum(), slope]

    first, last, slopes = np.array([replicate(left_out) for left_out in range(-1, len(names))]).T
    low, high = jackknife(slopes).interval()
    gain = jackknife(last - first).columns()
    return {"first": first[0], "last": last[0], **gain, "slope": slopes[0], "slope_low": low, "slope_high": high}
