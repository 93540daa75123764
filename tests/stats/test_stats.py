"""Hand-worked values, and seeded simulations at the sample sizes that the claims use."""

import math
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

from llm_decay.audit.verdicts import verdict_of
from llm_decay.stats.effects import adjust, hedges_g, paired_hedges_g
from llm_decay.stats.estimate import Estimate
from llm_decay.stats.means import clustered_mean, mean, paired, proportion, rate
from llm_decay.stats.regression import additive_contrast, clustered_slope, slope, trend

# The simulation's own error is then half a point.
DRAWS = 2000


def covered(simulate, truth, draws=DRAWS):
    random = np.random.default_rng(0)
    found = pd.DataFrame([vars(simulate(random)) for _ in range(draws)])
    return ((found["value"] - truth).abs() <= stats.t.ppf(0.975, found["df"]) * found["se"]).mean()


@pytest.mark.parametrize("n", [3, 4, 5, 10, 19], ids="{} seeds or models".format)
def test_paired_intervals_cover(n):
    def simulate(random):
        level = random.normal(0, 5, n)
        return paired(level + random.normal(2, 1, n), level + random.normal(0, 1, n))

    assert 0.93 <= covered(simulate, 2) <= 0.97


@pytest.mark.parametrize("clusters", [6, 20, 24], ids="{} texts or documents".format)
def test_clustered_intervals_cover_where_plain_ones_do_not(clusters):
    names = np.repeat(np.arange(clusters), 5)

    def values(random):
        return random.normal(1, 1, clusters)[names] + random.normal(0, 0.5, len(names))

    assert 0.93 <= covered(lambda random: clustered_mean(values(random), names), 1) <= 0.97
    assert covered(lambda random: mean(values(random)), 1) < 0.8


def test_the_clustered_slope_covers_with_20_texts():
    names = np.repeat(np.arange(20), 5)

    def simulate(random):
        x = random.normal(0, 1, 20)[names]
        return clustered_slope(x, 0.3 * x + random.normal(0, 1, 20)[names] + random.normal(0, 1, 100), names)

    assert 0.93 <= covered(simulate, 0.3) <= 0.97


@pytest.mark.parametrize("units", [4, 10])
def test_trend_intervals_cover(units):
    x, names = np.tile([0, 20, 50, 80, 100], units), np.repeat(np.arange(units), 5)

    def simulate(random):
        return trend(x, random.normal(-0.1, 0.05, units)[names] * x + random.normal(0, 2, len(x)), names)

    assert 0.93 <= covered(simulate, -0.1, DRAWS // 2) <= 0.97


def test_the_additive_contrast_covers_with_15_cells():
    cells = pd.DataFrame(product("abc", "vwxyz"), columns=["task", "model"])
    truth = cells["task"].map({"a": 0, "b": 1, "c": 3}) + cells["model"].map(ord)

    def simulate(random):
        return additive_contrast(
            cells.assign(y=truth + random.normal(0, 1, 15)), "y", ["task", "model"], "task", "c", "b"
        )

    assert 0.93 <= covered(simulate, 2, DRAWS // 2) <= 0.97


@pytest.mark.parametrize(("trials", "chance"), [(100, 0.25), (100, 0.6), (500, 0.9), (1172, 0.57)])
def test_wilson_intervals_cover(trials, chance):
    likely = range(*map(int, stats.binom.interval(0.9999, trials, chance)))
    inside = [k for k in likely for low, high in [proportion(k, trials)] if low <= chance <= high]
    assert 0.93 <= stats.binom.pmf(inside, trials, chance).sum() <= 0.97


def verdicts(effect, direction, n=20):
    random = np.random.default_rng(1)
    found = [verdict_of(mean(random.normal(effect, 1, n)), direction, 1) for _ in range(500)]
    return pd.Series(found).value_counts(normalize=True)


def test_a_planted_effect_is_found_in_its_own_direction():
    assert verdicts(1.5, "positive")["replicated"] > 0.99
    assert verdicts(1.5, "negative")["reversed"] > 0.99
    assert verdicts(0.4, "positive", n=200)["smaller"] > 0.99


def test_a_planted_null_is_not():
    found = verdicts(0, "positive")
    assert found.get("replicated", 0) + found.get("smaller", 0) < 0.05
    assert found["not replicated"] > 0.9
    assert verdicts(0, "positive", n=3)["inconclusive"] > 0.7


def test_equivalence_is_found_for_a_null_and_seldom_at_the_margin():
    assert verdicts(0, "none")["replicated"] > 0.95
    assert verdicts(1, "none")["replicated"] < 0.08
    assert verdicts(3, "none")["not replicated"] > 0.99


@pytest.mark.parametrize(
    ("value", "half_width", "verdict"),
    [
        (2, 1.5, "replicated"),
        (0.5, 0.3, "smaller"),
        (0.2, 0.5, "not replicated"),
        (-2, 1, "reversed"),
        (0.5, 1, "inconclusive"),
    ],
)
def test_the_table_of_verdicts(value, half_width, verdict):
    se = half_width / stats.t.ppf(0.975, 9)
    assert verdict_of(Estimate(value, se, 9, 10), "positive", 1) == verdict
    assert verdict_of(Estimate(-value, se, 9, 10), "negative", 1) == verdict


def test_a_paired_estimate_is_scipys():
    first, second = [5.0, 7.5, 4.0, 9.0], [4.0, 5.0, 4.5, 6.0]
    ours, theirs = paired([*first, 1.0], [*second, math.nan]), stats.ttest_rel(first, second)
    assert (*ours.interval(), ours.p, ours.n) == pytest.approx((*theirs.confidence_interval(), theirs.pvalue, 4))


def test_effect_sizes_by_hand():
    # Both deviations are sqrt(5/3) and the correction is 1 - 3/23.
    assert hedges_g([3, 4, 5, 6], [1, 2, 3, 4]) == pytest.approx(20 / 23 * 2 / math.sqrt(5 / 3))
    # The differences are 1, 2, 3, 6, with deviation sqrt(14/3).
    assert paired_hedges_g([1, 2, 3, 6], [0, 0, 0, 0]) == pytest.approx(4 / 7 * 3 / math.sqrt(14 / 3))


def test_corrections_by_hand():
    assert adjust([0.01, math.nan, 0.04, 0.03]) == pytest.approx([0.03, math.nan, 0.06, 0.06], nan_ok=True)
    assert adjust([0.01, 0.04, 0.03], "fdr_bh") == pytest.approx([0.03, 0.04, 0.04])


@pytest.mark.parametrize("method", ["holm", "fdr_bh"])
def test_corrections_are_those_of_statsmodels(method):
    p = np.random.default_rng(0).random(40).round(1) ** 4
    assert adjust(p, method) == pytest.approx(multipletests(p, method=method)[1])
    assert np.isnan(adjust([math.nan], method)).all()


def test_too_little_data_gives_no_interval_rather_than_a_narrow_one():
    assert math.isnan(mean([3]).interval()[0])
    assert math.isnan(mean([]).value)
    assert math.isnan(slope([2, 2, 2], [1, 2, 3]))
    assert rate([0], [10])["high"] > 0.25
    assert (rate([3], [10])["unit"], rate([3, 4], [10, 10])["unit"]) == ("items", "seeds")
