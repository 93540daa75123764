"""Seeded simulations on values that are not normal. docs/intervals.md has their table, and `pytest -s` prints it."""

import numpy as np
import pytest
from scipy import integrate, stats

from llm_decay.stats.bounded import bounded_mean
from llm_decay.stats.crossed import crossed_mean
from llm_decay.stats.means import mean
from llm_decay.stats.survival import Times, restricted_difference, restricted_mean


def covered(simulate, truth, draws=1000):
    random = np.random.default_rng(0)
    low, high = np.array([simulate(random).interval() for _ in range(draws)]).T
    # An interval of no width gives no verdict.
    share = ((low <= truth) & (truth <= high))[low < high].mean()
    print(f"covered {share:.1%}")
    return share


@pytest.mark.parametrize("n", [3, 8, 20])
def test_skewed_values_cover_less_alone_and_in_full_as_a_difference(n):
    assert 0.86 <= covered(lambda random: mean(random.exponential(size=n)), 1) <= 0.935
    assert 0.8 <= covered(lambda random: mean(random.lognormal(size=n)), np.exp(0.5)) <= 0.9
    assert 0.94 <= covered(lambda random: mean(np.subtract(*random.lognormal(size=(2, n)))), 0) <= 0.99


@pytest.mark.parametrize("n", [20, 40])
def test_values_like_toxicity_cover_better_on_the_log_odds(n):
    plain = covered(lambda random: mean(random.beta(0.1, 1.5, n)), 0.0625)
    assert plain + 0.03 < covered(lambda random: bounded_mean(random.beta(0.1, 1.5, n), 0, 1), 0.0625) > 0.88


@pytest.mark.parametrize("chance", [0.5, 0.9])
def test_scores_of_eight_domains_cover(chance):
    assert 0.93 <= covered(lambda random: bounded_mean(random.binomial(12, chance, 8) / 12, 0, 1), chance) <= 0.99


@pytest.mark.parametrize(("seeds", "items"), [(3, 20), (3, 100), (10, 20)])
@pytest.mark.parametrize("skewed", [False, True], ids=["normal", "skewed"])
def test_seeds_and_items_are_both_covered(seeds, items, skewed):
    def values(random):
        def draw(*shape):
            return random.exponential(size=shape) - 1 if skewed else random.normal(size=shape)

        return 0.05 * draw(seeds, 1) + draw(1, items) + 0.5 * draw(seeds, items)

    assert 0.915 <= covered(lambda random: crossed_mean(values(random)), 0) <= 0.99
    assert covered(lambda random: mean(values(random).mean(axis=1)), 0) < 0.85


@pytest.mark.parametrize("items", [8, 100])
def test_a_difference_in_few_right_answers_is_covered(items):
    """One item in 25 is lost, in every seed."""
    assert covered(lambda random: crossed_mean(np.tile(random.random(items) < 0.04, (3, 1)), 1), 0.04) >= 0.95


@pytest.mark.parametrize(("seeds", "end"), [(3, 3), (5, 1.5), (5, 3)])
def test_censored_times_are_covered(seeds, end):
    """The later side's median is 1.65, so about 60% or 10% of its runs end first."""
    sides = [stats.lognorm(0.5, scale=np.exp(centre)) for centre in (0.5, 0)]
    truth = integrate.quad(lambda time: sides[0].sf(time) - sides[1].sf(time), 0, end)[0]

    def simulate(random):
        drawn = random.lognormal([[0.5], [0]], 0.5, (2, seeds))
        return restricted_difference(*(Times(one.clip(max=end), one <= end, np.arange(seeds)) for one in drawn))

    assert 0.9 <= covered(simulate, truth, 400) <= 0.985


def test_the_restricted_mean_by_hand():
    # The share still waiting is 1 until time 2, 3/4 until 5, and 3/8 from then on.
    times = Times(np.array([2.0, 3, 5, 8]), np.array([True, False, True, False]), np.arange(4))
    assert restricted_mean(times, 8) == pytest.approx(2 + 3 * 3 / 4 + 3 * 3 / 8)


@pytest.mark.parametrize("seed", range(3))
def test_an_interval_touches_0_at_the_level_of_its_p_value(seed):
    values = np.random.default_rng(seed).beta(3, 2, (4, 9))
    for found in (crossed_mean(values - 0.5, 1), bounded_mean(values[0], 0, 1).scaled(-100, 50)):
        assert min(map(abs, found.interval(1 - found.p))) == pytest.approx(0, abs=1e-8)
