"""Whether a relay loses its records in a few round trips, or steadily."""

from functools import cache

import numpy as np
import pandas as pd
from numpy.random import RandomState

from llm_decay.delegate.analyse.trajectories import RELAY
from llm_decay.delegate.settings import MAIN

_DRAWS = 2000


def drops_table(steps: pd.DataFrame, documents: pd.DataFrame) -> pd.DataFrame:
    """Each relay that lost something: its round trips, the records that its drops add up to, and the worst's share.

    As in the paper, rises do not count.
    """
    scores = steps[steps["condition"] == MAIN].dropna(subset="score").sort_values("interaction")
    drop = (scores.groupby(RELAY)["score"].shift(fill_value=1) - scores["score"]).clip(lower=0)
    relays = scores.assign(drop=drop).groupby(RELAY, as_index=False)["drop"].agg(trips="size", all="sum", worst="max")
    relays = relays.merge(documents[["model", "condition", "environment", "records"]]).query("all > 0 and trips > 1")
    lost = (relays["all"] * relays["records"]).round().clip(lower=1).astype(int)
    return relays[[*RELAY, "trips"]].assign(lost=lost, worst=relays["worst"] / relays["all"])


def steady_shares(random: RandomState, lost: int, trips: int, draws: int) -> np.ndarray:
    """The worst round trip's share, where each lost record is as likely to go in any."""
    return np.asarray(random.multinomial(lost, np.full(trips, 1 / trips), draws).max(axis=1) / lost)


@cache
def _expected(lost: int, trips: int) -> float:
    return float(steady_shares(RandomState(0), lost, trips, _DRAWS).mean())


def bursts_table(drops: pd.DataFrame) -> pd.DataFrame:
    """Even a steady loss has a worst round trip, so `value` takes that one's share off."""
    steady = np.array(list(map(_expected, drops["lost"], drops["trips"])))
    return drops.assign(steady=steady, value=drops["worst"] - steady)
