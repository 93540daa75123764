"""How far a sum's typical error falls when the hundreds are learned.

The plateaus are read from the loss. Reading them from the errors, as the figure does, would fix the answer:
errors that fit inside 800 and not 100 are always about seven times those that fit inside 100 and not 20.
"""

import math

import numpy as np
import pandas as pd

from llm_decay.arithmetic.prepare.tasks.addition import HISTOGRAMS

_RUN = ["arm", "seed"]
# The fit has five terms, and the first plateau must hold four of them by itself.
_FEWEST_BEFORE, _FEWEST = 4, 6


def _median_size(counts: dict[int, str], examples: int) -> float:
    """Of the absolute errors, from the finest histogram that reaches each size."""
    sizes, inside = [0.0], [0]
    for reach, width in sorted(HISTOGRAMS.items()):
        bins = np.array(counts[reach].split(), dtype=int)
        middle = len(bins) // 2
        for far in range(middle):
            if (size := (far + 0.5) * width) > sizes[-1]:
                sizes.append(size)
                inside.append(max(inside[-1], bins[middle - far : middle + far + 1].sum()))
    return float(np.interp(examples / 2, inside, sizes, right=math.nan))


def sizes_table(histograms: pd.DataFrame, learned: pd.DataFrame) -> pd.DataFrame:
    """The tests on two plateaus: with the thousands learned and the hundreds not started, and one digit later."""
    steps = learned.assign(step=learned["step"].where(learned["learned"], math.inf))
    at = steps.set_index([*_RUN, "criterion", "place"])["step"].to_dict()
    tests = histograms.pivot(index=[*_RUN, "step", "examples"], columns="range", values="counts")
    found = [
        {
            "arm": arm,
            "seed": seed,
            "step": step,
            "after": after,
            "log10_size": math.log10(_median_size(counts, examples)),
        }
        for (arm, seed, step, examples), counts in tests.to_dict("index").items()
        for after, (known, unknown) in enumerate([("thousands", "hundreds"), ("hundreds", "tens")])
        if step > 0
        and at.get((arm, seed, "learned", known), math.inf) <= step < at.get((arm, seed, "started", unknown), 0)
    ]
    return pd.DataFrame(found, columns=[*_RUN, "step", "after", "log10_size"]).dropna()


def jumps_table(sizes: pd.DataFrame) -> pd.DataFrame:
    """The fall from one plateau to the next, beyond a smooth trend in the step, its root and its logarithm."""
    step, after, size = sizes[["step", "after", "log10_size"]].to_numpy(dtype=float).T
    time = step / step.max(initial=1)
    terms, found = np.column_stack([after, np.ones(len(time)), time, np.sqrt(time), np.log(time)]), []
    for run, rows in sizes.groupby(_RUN).indices.items():
        has_both = _FEWEST_BEFORE <= (after[rows] == 0).sum() < len(rows) >= _FEWEST
        found.append((*run, -np.linalg.lstsq(terms[rows], size[rows])[0][0] if has_both else math.nan))
    return pd.DataFrame(found, columns=[*_RUN, "jump"])
