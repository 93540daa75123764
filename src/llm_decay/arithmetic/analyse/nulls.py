"""Learning curves without the effect that a claim names, for the tests that pick a peak or fit a curve."""

import numpy as np
from numpy.random import RandomState
from scipy.special import boxcox
from scipy.stats import median_abs_deviation

from llm_decay.arithmetic.analyse.setbacks import never_worse, runs_of
from llm_decay.arithmetic.analyse.tracking import CURVE, unbiased
from llm_decay.stats.estimate import Estimate
from llm_decay.stats.nulls import Hypothesis, Null, World

# The share of lists in which a random pick among four numbers puts the long one first.
_RANDOM_PICK = 0.25


def _steady_fall(hypothesis: Hypothesis) -> World:
    sizes = hypothesis.tables["arithmetic_error_sizes"]
    step, size = sizes[["step", "log10_size"]].to_numpy(dtype=float).T
    runs = [rows for rows in sizes.groupby(["arm", "seed"]).indices.values() if len(rows) > 2]
    noises = [median_abs_deviation(np.diff(size[rows]), scale="normal") / np.sqrt(2) for rows in runs]

    def world(random: RandomState) -> Estimate:
        # From a power law at 0 to a constant rate at 1.
        drawn, time = size.copy(), boxcox(step, random.random_sample())
        for rows, noise in zip(runs, noises, strict=True):
            ends = rows[[0, -1]]
            drawn[rows] = random.normal(np.interp(time[rows], time[ends], size[ends]), noise)
        return hypothesis.under(arithmetic_error_sizes=sizes.assign(log10_size=drawn))

    return world


def _random_walk(hypothesis: Hypothesis) -> World:
    curves = hypothesis.tables["arithmetic_curves"]
    for column in ("place", "given"):
        if isinstance(wanted := hypothesis.where.get(column), str):
            curves = curves[curves[column] == wanted]
    # A partly sure model's share of the bias is the square of its skill.
    bias, values = (curves["bias"] * curves["skill"] ** 2).to_numpy(), unbiased(curves).to_numpy()
    lines = list(curves.groupby(CURVE).indices.values())

    def world(random: RandomState) -> Estimate:
        walks = np.empty(len(values))
        for rows in lines:
            walks[rows] = np.cumsum([values[rows[0]], *random.permutation(np.diff(values[rows]))])
        return hypothesis.under(arithmetic_curves=curves.assign(value=walks + bias))

    return world


def _no_setbacks(hypothesis: Hypothesis) -> World:
    tests = hypothesis.tables["arithmetic_subskill_errors"]
    errors, examples, smooth = tests["error"].to_numpy(), tests["examples"].to_numpy(dtype=int), np.empty(len(tests))
    for _, rows in runs_of(tests):
        smooth[rows] = never_worse(errors[rows])
    return lambda random: hypothesis.under(
        arithmetic_subskill_errors=tests.assign(error=random.binomial(examples, smooth) / examples)
    )


def _never_misled(hypothesis: Hypothesis) -> World:
    tests = hypothesis.tables["arithmetic_misled"]
    over_seeds = tests.groupby(["arm", "test", "step"])["error"]
    level, spread = over_seeds.transform("mean").clip(upper=_RANDOM_PICK), over_seeds.transform("std").fillna(0)
    return lambda random: hypothesis.under(
        arithmetic_misled=tests.assign(error=random.normal(level, spread).clip(0, 1))
    )


NULLS = {
    "steady fall": Null(
        "each run's errors shrink smoothly from their first size to their last", ("arithmetic_jumps",), _steady_fall
    ),
    "random walk": Null(
        "the information takes the same steps in a random order, and has the estimator's bias added",
        ("arithmetic_changes",),
        _random_walk,
    ),
    "no setbacks": Null(
        "no subskill ever gets worse, and each test has its sampling error", ("arithmetic_own_setbacks",), _no_setbacks
    ),
    "never misled": Null(
        "the mean share of misled lists is never above chance, and seeds differ as they did",
        ("arithmetic_held_out_peaks",),
        _never_misled,
    ),
}
