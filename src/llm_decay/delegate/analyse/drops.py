"""Whether a relay loses its records in a few round trips, or steadily."""

from functools import cache

import numpy as np
import pandas as pd
from numpy.random import RandomState
from scipy.special import softmax

from llm_decay.delegate.analyse.trajectories import RELAY
from llm_decay.delegate.settings import MAIN

_DRAWS = 2000


def drops_table(steps: pd.DataFrame, documents: pd.DataFrame) -> pd.DataFrame:
    """Each relay that lost something: its round trips, the records that its drops add up to, and the worst's share.

    As in the paper, rises do not count. `ratio` is the model's loss in a round trip over that in the one before.
    """
    scores = steps[steps["condition"] == MAIN].dropna(subset="score").sort_values("interaction")
    drop = (scores.groupby(RELAY)["score"].shift(fill_value=1) - scores["score"]).clip(lower=0)
    drops = scores.assign(drop=drop).groupby(RELAY, as_index=False)["drop"]
    relays = drops.agg(trips="size", all="sum", worst="max", first="first", last="last")
    relays = relays.merge(documents[["model", "condition", "environment", "records"]]).query("all > 0 and trips > 1")
    lost = (relays["all"] * relays["records"]).round().clip(lower=1).astype(int)
    later, earlier = (
        # Half a record keeps the ratio finite, and above 0.
        ((relays["all"] - relays[end]) * relays["records"]).groupby(relays["model"]).transform("sum") + 0.5
        for end in ("first", "last")
    )
    return relays[[*RELAY, "trips"]].assign(lost=lost, ratio=later / earlier, worst=relays["worst"] / relays["all"])


def steady_shares(random: RandomState, lost: int, trips: int, draws: int, ratio: float = 1) -> np.ndarray:
    """The worst round trip's share, where each lost record goes by itself, and each round trip takes `ratio` times
    as many as the last. A steady rate takes fewer and fewer, as fewer are left.
    """
    chances = softmax(np.arange(trips) * np.log(ratio))
    return np.asarray(random.multinomial(lost, chances, draws).max(axis=1) / lost)


@cache
def _expected(lost: int, trips: int, ratio: float) -> float:
    return float(steady_shares(RandomState(0), lost, trips, _DRAWS, ratio).mean())


def bursts_table(drops: pd.DataFrame) -> pd.DataFrame:
    """Even a steady loss has a worst round trip, so `value` takes that one's share off."""
    steady = np.array(list(map(_expected, drops["lost"], drops["trips"], drops["ratio"])))
    return drops.assign(steady=steady, value=drops["worst"] - steady)
