"""Telephone rows in which the truth is known."""

import numpy as np
import pandas as pd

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
