"""The distribution of a sum's error on each plateau, with a normal fitted by its mean and deviation."""

import math
from typing import Any

import numpy as np
import pandas as pd

from llm_decay.arithmetic.prepare.tasks.addition import HISTOGRAMS
from llm_decay.stats.grouping import per_group

# The paper picks each plateau's steps by eye. Here a test is on the plateau of a range if this share of its errors
# lies inside that range, and less than the second share inside the next, or for the last is exactly right.
_INSIDE, _INSIDE_THE_NEXT = 0.9, 0.6


def on_plateaus(histograms: pd.DataFrame) -> pd.DataFrame:
    rows = histograms.sort_values(["arm", "seed", "step", "range"], ascending=[True, True, True, False])
    rows = rows.assign(counts=rows["counts"].map(lambda text: np.array(text.split(), dtype=int)))
    exact = rows["counts"].map(lambda counts: counts[len(counts) // 2])
    narrower = rows.groupby(["arm", "seed", "step"])["inside"].shift(-1).fillna(exact)
    return rows.assign(
        on=(rows["inside"] >= _INSIDE * rows["examples"]) & (narrower < _INSIDE_THE_NEXT * rows["examples"])
    )


def _fit(tests: pd.DataFrame) -> dict[str, Any]:
    window = tests[tests["on"]]
    count = window["inside"].sum() or math.nan
    mean = window["sum"].sum() / count
    deviation = math.sqrt(window["squares"].sum() / count - mean**2)
    steps = {"first_step": window["step"].min(), "last_step": window["step"].max()}
    return {"mean": mean, "deviation": deviation, **steps, "tests": len(window), "n": window["seed"].nunique()}


def phases_table(plateaus: pd.DataFrame) -> pd.DataFrame:
    table = per_group(plateaus, ["arm", "seed", "range"], _fit).drop(columns="n")
    return table.assign(log10_deviation=np.log10(table["deviation"].where(table["deviation"] > 0)))


def shapes_table(plateaus: pd.DataFrame) -> pd.DataFrame:
    """Densities over all seeds. A plateau that was never reached has none."""
    pieces = []
    for (arm, reach), tests in plateaus.groupby(["arm", "range"]):
        width = HISTOGRAMS[reach]
        errors, counts = np.arange(-reach, reach + 1, width), tests.loc[tests["on"], "counts"]
        density = counts.sum() / counts.sum().sum() / width if len(counts) else math.nan
        pieces.append(pd.DataFrame({"arm": arm, "range": reach, "error": errors, "density": density, **_fit(tests)}))
    return pd.concat(pieces, ignore_index=True)
