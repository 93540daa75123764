"""Rows in which the truth is known."""

from itertools import product

import numpy as np
import pandas as pd

from llm_decay.arithmetic.prepare.tasks.addition import HISTOGRAMS
from llm_decay.telephone.score.properties import PROPERTIES

TASKS = ("rephrase", "inspiration", "continue")


def chains(slope=lambda task, name: 0.4, texts=12, repeats=2, generations=4, noise=0.02, seed=0, **arm):
    """Each property starts between 0 and 1, and after the last step has `slope` and a fixed point at 0.3."""
    random = np.random.default_rng(seed)
    starts = {name: np.random.default_rng(index).random(texts) for index, name in enumerate(PROPERTIES)}
    labels = {"model": "m", "experiment": "main", "arm": "main", "temperature": 0.8} | arm
    rows = pd.MultiIndex.from_product(
        [TASKS, range(texts), range(repeats), range(generations + 1)], names=["task", "start", "repeat", "generation"]
    ).to_frame(index=False)
    progress = rows["generation"] / generations
    for name in PROPERTIES:
        kept = 1 + progress * (rows["task"].map(lambda task, name=name: slope(task, name)) - 1)
        error = random.normal(0, noise, len(rows)) * (progress > 0)
        rows[name] = 0.3 + kept * (starts[name][rows["start"]] - 0.3) + error
    return rows.assign(
        **labels,
        start="s" + rows["start"].astype(str),
        status=np.where(progress > 0, "ok", "start"),
        refusal=False,
        collapsed=False,
        hashtags=0,
        raw_length=10,
    )


def histograms(deviation, seeds=4, steps=range(100, 3001, 100)):
    """Of a sum's errors, which are normal with `deviation(step, seed)`."""
    random, rows = np.random.default_rng(0), []
    for seed, step in product(range(seeds), steps):
        errors = random.normal(0, deviation(step, seed), 2000).round().astype(int)
        for reach, width in HISTOGRAMS.items():
            inside = errors[abs(errors) <= reach]
            counts = np.bincount((inside + reach + width // 2) // width, minlength=2 * reach // width + 1)
            row = {"arm": "plain", "seed": seed, "step": step, "range": reach, "counts": " ".join(map(str, counts))}
            rows.append(
                row | {"examples": 2000, "inside": len(inside), "sum": inside.sum(), "squares": inside @ inside}
            )
    return pd.DataFrame(rows)
