"""How the damage comes: in critical failures or by degrees, and by deletion or corruption."""

import numpy as np
import pandas as pd

from llm_decay.delegate.analyse.trajectories import CELL, RELAY, over_environments
from llm_decay.stats.grouping import per_group
from llm_decay.stats.jackknife import jackknife, replicate_sums

_CRITICAL = 0.1


def critical(scores: pd.DataFrame) -> pd.DataFrame:
    """The share of relays that have had a drop of 10 points, and such drops' share of all drops. Rises do not count."""
    scores = scores.sort_values("interaction")
    drop = (scores.groupby(RELAY)["value"].shift(fill_value=1) - scores["value"]).clip(lower=0).round(8)
    drops = scores.assign(all=drop, large=drop.where(drop >= _CRITICAL, 0))
    so_far = drops.groupby(RELAY)[["all", "large"]].cumsum()
    drops = drops.assign(**so_far, value=(so_far["large"] > 0).astype(float).where(drop.notna()))

    def share(relays: pd.DataFrame) -> dict[str, float]:
        large, whole = replicate_sums(
            relays.dropna(subset="all").groupby("environment")[["large", "all"]].sum().to_numpy().T
        )
        with np.errstate(invalid="ignore"):
            return jackknife(large / whole).columns()

    by = [*CELL, "interaction"]
    return pd.concat(
        [over_environments(drops, by).assign(measure="relays"), per_group(drops, by, share).assign(measure="loss")]
    )


def remains(steps: pd.DataFrame) -> pd.DataFrame:
    """What the last round trip of each relay left: by our four outcomes, and by the paper's split of the loss."""
    last = steps.dropna(subset="score").sort_values("interaction").groupby(RELAY).tail(1)
    counts = last[["kept", "altered", "missing", "invented"]]
    present, original = (counts.drop(columns=name).sum(axis=1) for name in ("missing", "invented"))
    coverage = (present / original).clip(upper=1)
    measures = counts.div(counts.sum(axis=1), axis=0).assign(
        deletion=1 - coverage,
        corruption=coverage - last["score"],
        deletion_share=((1 - coverage) / (1 - last["score"])).where(last["score"] < 1),
    )
    return pd.concat([last[RELAY], measures], axis=1).melt(RELAY, var_name="measure")
