"""Relays without the effect that a claim names."""

from numpy.random import RandomState

from llm_decay.delegate.analyse.drops import steady_shares
from llm_decay.stats.estimate import Estimate
from llm_decay.stats.nulls import Hypothesis, Null, World


def _steady_loss(hypothesis: Hypothesis) -> World:
    drops = hypothesis.tables["delegate_drops"]

    def world(random: RandomState) -> Estimate:
        relays = zip(drops["lost"], drops["trips"], drops["ratio"], strict=True)
        worst = [steady_shares(random, lost, trips, 1, ratio)[0] for lost, trips, ratio in relays]
        return hypothesis.under(delegate_drops=drops.assign(worst=worst))

    return world


NULLS = {
    "steady loss": Null(
        "each relay loses as many records as it did, each in a round trip of its own drawing",
        ("delegate_bursts",),
        _steady_loss,
    )
}
