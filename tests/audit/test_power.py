import re

import numpy as np
import pytest
from click.testing import CliRunner
from statsmodels.stats.power import TTestPower

from llm_decay.audit.rule import verdict_of
from llm_decay.cli import main
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.tables import read_table
from llm_decay.stats.crossed import crossed_mean
from llm_decay.stats.estimate import Estimate
from llm_decay.stats.means import mean
from llm_decay.stats.power import Plan


def pilot(deviation, n=10_000):
    return Estimate(0, deviation / np.sqrt(n), n - 1, n)


def power(*arguments):
    return CliRunner().invoke(main, ["power", *arguments], catch_exceptions=False)


def decided(simulate, direction="positive"):
    random = np.random.default_rng(0)
    return np.mean([verdict_of(simulate(random), direction, 1) != "inconclusive" for _ in range(600)])


@pytest.mark.parametrize(("effect", "direction"), [(None, "positive"), (0, "positive"), (2, "positive"), (0, "none")])
def test_runs_of_the_size_given_decide_four_times_in_five(effect, direction):
    none = direction == "none"
    units = Plan(pilot(3), 1, effect, 0.9 if none else 0.95, none).units()
    truth = 0.5 if effect is None else effect
    assert decided(lambda random: mean(random.normal(truth, 3, units)), direction) == pytest.approx(0.8, abs=0.06)


def test_a_large_effect_needs_what_a_t_test_needs():
    assert Plan(pilot(3), 0.01, 1).units() == pytest.approx(
        TTestPower().solve_power(1 / 3, alpha=0.05, power=0.8), abs=2
    )


def test_a_lower_limit_is_sized_only_for_an_effect_that_it_can_show():
    assert [Plan(pilot(3), 1, effect, rules_out=False).units() for effect in (0, 2)] == [None, pytest.approx(20, abs=1)]
    said = power("arithmetic", "hundreds-before-tens").output
    assert ("as estimated:" in said, "whatever" in said) == (True, False)


def test_a_small_pilot_asks_for_more():
    assert Plan(pilot(3, n=3), 1).units() > 2 * Plan(pilot(3), 1).units()


def test_no_number_of_seeds_makes_up_for_too_few_items():
    def table(random, seeds, items):
        return 0.5 + random.normal(0, 1, (seeds, 1)) + random.normal(0, 4, items) + random.normal(0, 1, (seeds, items))

    found = crossed_mean(table(np.random.default_rng(0), 200, 100))
    assert Plan(found, 1).units() is None
    seeds = Plan(found, 1, more_items=8).units()
    assert decided(lambda random: crossed_mean(table(random, seeds, 800))) == pytest.approx(0.8, abs=0.12)


@pytest.mark.parametrize("run", ["compounding-cpu", "compounding-large"])
def test_the_command_gives_the_size_that_the_audit_has_under_needs(run):
    needs = read_table(WORKFLOW / "audit" / "claims.csv").set_index(["claim", "run"])["needs"]["decay-compounds", run]
    said = power("compounding", "decay-compounds", "--run", run).output
    sizes = re.findall(r"\d+ seeds on \d+ items \([\d.]+ core-hours\)", said)
    assert [size in needs for size in sizes] == [True, True]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["compounding", "relay-gap-widens"], "cannot size a run"),
        (["compounding", "decay-compound"], "has no claim 'decay-compound'"),
        (["compounding", "--run", "printed"], "No rerun or reanalysis of compounding"),
        (["compounding", "--scale", "cpu"], "is unfinished"),
        (["brainrot", "headline-long-context-v1"], "no test that more units could decide"),
    ],
)
def test_where_there_is_no_spread_it_says_why(arguments, said):
    assert said in power(*arguments).output
