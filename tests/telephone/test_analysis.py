import math
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from llm_decay.core.runs import Plot
from llm_decay.core.tables import read_table, write_table, write_tables
from llm_decay.plotting.render import plot
from llm_decay.stats.regression import clustered_slope
from llm_decay.telephone import plan
from llm_decay.telephone.analyse.attractors import Fits, fit_attractor
from llm_decay.telephone.analyse.cells import cells_of
from llm_decay.telephone.analyse.contrasts import contrast_of, contrasts_table
from llm_decay.telephone.analyse.estimates import analyse
from llm_decay.telephone.analyse.ks import ks_tests
from llm_decay.telephone.analyse.likeness import similarity_table
from llm_decay.telephone.analyse.moments import moments_table
from llm_decay.telephone.analyse.posteriors import Problem, exact_posterior, problems
from llm_decay.telephone.score.properties import PROPERTIES
from llm_decay.workflow.config import load_config
from planted import chains


def fits_of(*arms):
    return Fits(moments_table(cells_of(pd.concat(arms, ignore_index=True))))


def contrasts(*arms):
    table = contrasts_table(fits_of(*arms)).set_index(["version", "quantity", "contrast", "scope"])
    assert table.index.is_unique
    return table


def estimates(*arms):
    return analyse({"telephone_texts": pd.concat(arms, ignore_index=True)})


def test_a_planted_attractor_is_recovered():
    first = np.repeat([0.0, 4, 8, 20], 2)
    fit = fit_attractor(first, 6 + 0.25 * (first - 6) + np.tile([-1, 1], 4), np.repeat(list("abcd"), 2))
    assert (fit["outcome"], fit["n"], fit["chains"]) == ("attractor", 4, 8)
    assert (fit["position"], fit["estimate"]) == pytest.approx((6, 0.75))


@given(st.integers(0, 999), st.integers(4, 9), st.sampled_from([1e-4, 1, 1e4]))
def test_fits_from_moments_equal_fits_from_the_chains(seed, texts, scale):
    random = np.random.default_rng(seed)
    starts = np.repeat(range(texts), random.integers(1, 4, texts))
    x, y = scale * random.lognormal(0, 2, (2, len(starts)))
    fit, direct = fit_attractor(x, y, starts), clustered_slope(x, y, starts)
    assert (1 - fit["estimate"], fit["se"], fit["n"]) == pytest.approx((direct.value, direct.se, texts), rel=1e-6)


@pytest.mark.parametrize(
    ("first", "last", "outcome", "strength"),
    [
        ([1, 2, 3], [2, 4, 6], "no attractor", -1),
        ([0.1, 0.2, 0.7], [0.1, 0.2, 0.7], "no attractor", 0),
        ([1, 2, 3], [3, 2, 1], "no attractor", 2),
        ([0.1, 0.1, 0.1], [1, 2, 3], "starts do not vary", math.nan),
        ([1, 2, 3], [1, None, None], "too few texts", math.nan),
        ([1, 2, 3], [None, None, None], "too few texts", math.nan),
    ],
)
def test_a_fit_that_finds_nothing_says_why(first, last, outcome, strength):
    fit = fit_attractor(first, last, list("abc"))
    assert (fit["outcome"], fit["estimate"]) == (outcome, pytest.approx(strength, nan_ok=True))
    assert math.isnan(fit["position"])


def test_equal_values_do_not_vary_however_their_means_are_rounded():
    starts = np.repeat(list("abc"), [3, 7, 11])
    assert fit_attractor([0.1] * 21, range(21), starts)["outcome"] == "starts do not vary"
    fit = fit_attractor(np.repeat([1, 2, 4], [3, 7, 11]), [0.1] * 21, starts)
    assert (fit["outcome"], fit["estimate"], fit["position"]) == ("ends do not vary", 1, pytest.approx(0.1))


def test_the_release_takes_the_absolute_slope_and_starts_length_one_step_late():
    fits = fits_of(chains(lambda task, name: {"toxicity": -0.2, "positivity": 1.5}.get(name, 0.2), noise=0))
    strengths = {
        version: list(fits.values(version).groupby("property")["strength"].mean()[list(PROPERTIES)])
        for version in ("as described", "absolute slope", "from generation 1", "as released")
    }
    # After the first of four steps, 0.8 of the start is left.
    assert strengths == {
        "as described": pytest.approx([1.2, -0.5, 0.8, 0.8]),
        "absolute slope": pytest.approx([0.8, 0, 0.8, 0.8]),
        "from generation 1": pytest.approx([1.2, -0.5, 0.8, 1 - 0.2 / 0.8]),
        "as released": pytest.approx([0.8, 0, 0.8, 1 - 0.2 / 0.8]),
    }


@pytest.mark.parametrize(
    ("mark", "version"), [({"refusal": True}, "without refusals"), ({"status": "cut off"}, "without cut-offs")]
)
def test_a_false_attractor_goes_when_its_chains_are_left_out(mark, version):
    rows = chains(noise=0)
    rows.loc[(rows["repeat"] == 0) & (rows["generation"] > 1), list(PROPERTIES)] = 0
    rows.loc[(rows["repeat"] == 0) & (rows["generation"] == 2), list(mark)] = list(mark.values())
    found = contrasts(rows)["estimate"]
    assert [found[name, "strength", "mean", "all"] for name in ("as described", version)] == pytest.approx([0.8, 0.6])


def test_a_blank_text_is_missing_even_if_it_has_a_score():
    rows = chains(noise=0)
    rows.loc[(rows["start"] == "s0") & (rows["generation"] == 4), ["status", "difficulty"]] = "empty", 0
    cells = estimates(rows)["telephone_attractors"].query("property == 'difficulty'")
    assert (list(cells["estimate"]), set(cells["n"])) == (pytest.approx([0.6] * 3), {11})


def test_side_experiments_recover_what_was_planted():
    def arm(slope, **labels):
        return chains(lambda task, name: slope, noise=0, **labels)

    arms = [
        arm(0.4),
        # This model has no side experiment, so it must not tilt them.
        arm(0.9, model="other"),
        arm(0.6, experiment="temperature", arm="0", temperature=0.0),
        arm(0.7, experiment="base", arm="raw"),
        arm(0.45, experiment="wording", arm="1"),
        arm(0.3, experiment="texts", arm="more").assign(start=lambda rows: "more" + rows["start"]),
        *(arm(0.8 - level / 100, experiment="freedom", arm=str(level)) for level in (1, 2, 10)),
    ]
    found = contrasts(*arms).xs(("as described", "strength", "all"), level=(0, 1, 3))
    wanted = {
        "other - m": -0.5,
        "per unit of temperature": 0.25,
        "tuned - base": 0.3,
        "wording 1 - main": -0.05,
        "more texts - main": 0.1,
        "per level of freedom": 0.01,
    }
    assert found["estimate"][list(wanted)].to_dict() == pytest.approx(wanted)
    assert list(found["n"][["tuned - base", "more texts - main"]]) == [12, 24]


def test_mixed_chains_are_placed_against_both_pure_ones():
    def arm(shift, **labels):
        rows = chains(noise=0, **labels)
        return rows.assign(length=rows["length"] + shift * (rows["generation"] > 0))

    mixed = [arm(1, model="a", experiment="mixed", arm="b"), arm(3, model="b", experiment="mixed", arm="a")]
    table = estimates(arm(0, model="a"), arm(2, model="b"), *mixed)["telephone_mixed"]
    found = table.query("experiment == 'mixed' and property == 'length'").groupby("model")["position_between"].mean()
    assert found.to_dict() == {"a": 1, "b": 0}


def test_a_contrast_covers_although_its_cells_share_their_texts():
    random, runs = np.random.default_rng(0), 2000
    x, shared = random.normal(size=(2, runs, 1, 20))
    y = np.array([[0.5], [0.2]]) * x + shared + random.normal(size=(runs, 2, 20))
    labels = pd.MultiIndex.from_product([range(runs), ["a", "b"], range(20)], names=["model", "task", "start"])
    moments = pd.DataFrame({"first": np.repeat(x, 2, axis=1).ravel(), "last": y.ravel()}, labels).reset_index()
    fits = Fits(moments.assign(property="length", chains=1, first_squares=0, products=0, last_squares=0))
    strength = fits.strength()
    found = [
        contrast_of(fits, strength, cells, "task", {"b": 1, "a": -1})[0] for _, cells in fits.cells.groupby("model")
    ]
    assert 0.93 <= np.mean([low < 0.3 < high for low, high in (one.interval() for one in found)]) <= 0.97


def test_unrelated_outputs_score_a_strength_of_one_without_converging():
    table = estimates(chains(lambda task, name: 0.5 * (task == "rephrase"), texts=30, noise=0.3))[
        "telephone_convergence"
    ]
    unrelated, related = table[table["task"] != "rephrase"], table[table["task"] == "rephrase"]
    assert (unrelated["estimate"].mean(), unrelated["spread"].mean()) == pytest.approx((1, 1), abs=0.12)
    assert unrelated["p_corrected"].min() > 0.05 > related["p_shuffled"].median()
    assert (related["estimate"] < related["shuffled_low"]).sum() >= 3
    narrowed = estimates(chains(noise=0))["telephone_convergence"]
    assert list(narrowed["spread"]) == pytest.approx([0.4] * 12)


def test_the_permuted_ks_keeps_its_level_where_the_plain_one_does_not():
    random, starts = np.random.default_rng(0), np.repeat(range(20), 5)
    # Five repeats that are copies, as at temperature 0.
    tests = pd.DataFrame(ks_tests(*random.normal(size=(2, 20))[:, starts], starts) for _ in range(200))
    assert (tests["p"] < 0.05).mean() > 0.3
    assert (tests["p_permuted"] < 0.05).mean() <= 0.07
    early, late = random.normal(size=100), random.normal(1, size=100)
    shifted = ks_tests(early, late, starts)
    assert (shifted["statistic"], shifted["p_permuted"] < 0.01) == (stats.ks_2samp(early, late).statistic, True)


def test_validation_fits_generation_ten_and_looks_at_the_last():
    rows = chains(generations=50, noise=0)
    for name in PROPERTIES:
        first = rows.groupby(["task", "start", "repeat"])[name].transform("first")
        rows[name] = 2 + 0.95 ** rows["generation"] * (first - 2)
    table = estimates(rows)["telephone_validation"]
    assert (set(table["generation"]), table["beats_early_mean"].all()) == ({10}, True)
    assert list(table["position"]) == pytest.approx([2] * 12)
    assert list(table["strength_foreseen"]) == pytest.approx(list(table["strength"]))


def test_the_worst_chain_loops_and_caps_are_reported():
    rows = chains(texts=4, repeats=1)
    chain = (rows["task"] == "continue") & (rows["start"] == "s2")
    rows.loc[chain & (rows["generation"] >= 3), ["hashtags", "collapsed", "status", *PROPERTIES]] = (
        60,
        True,
        "cut off",
        0,
        0,
        0,
        0,
    )
    found = estimates(rows)
    collapse = found["telephone_collapse"].query("task == 'continue'")
    assert (set(collapse["start"]), list(collapse["hashtags"])) == ({"s2"}, [0, 0, 0, 60, 60])
    assert (list(collapse["collapsed"]), list(collapse["looping"])) == ([0, 0, 0, 0.25, 0.25], [0, 0, 0, 0, 0.25])
    statuses = found["telephone_statuses"].set_index("task").loc["continue"]
    assert list(statuses[["cut_off", "chains_with_cut_off", "chains_collapsed"]]) == [2 / 16, 0.25, 0.25]


def test_similarity_has_a_slope_over_pairs_and_a_gain_between_texts():
    pairs = pd.DataFrame(
        {"model": "m", "task": "t", "start": str(one), "other": other, "pairs": 10 if one == other else 25}
        | {"first": (first := 1.0 if one == other else (one + other) / 20), "last": 0.5 + 0.25 * first}
        for one in range(5)
        for other in range(one, 5)
    )
    (found,) = similarity_table(pairs).to_dict("records")
    assert [found[name] for name in ("slope", "first", "estimate", "n")] == pytest.approx([0.25, 0.2, 0.35, 5])


def test_the_integrated_posterior_equals_one_by_rejection_from_the_prior():
    design, outcome = np.array([[1.0, 0], [1, 0], [0, 1], [0, 1]]), np.array([1.5, 0.5, -0.4, 0.3])
    random = np.random.default_rng(0)
    effects, sigma = random.normal(size=(1_500_000, 2)), np.abs(random.normal(size=(1_500_000, 1)))
    likelihood = stats.norm.pdf(outcome, effects @ design.T, sigma).prod(axis=1)
    kept = 3 * (effects @ [1, -1])[random.random(len(sigma)) * likelihood.max() < likelihood]
    (found,) = exact_posterior(Problem({}, design, outcome, 3, {"a - b": np.array([1.0, -1])}))
    wanted = [kept.mean(), *np.quantile(kept, [0.025, 0.975])]
    assert [found[name] for name in ("exact", "exact_low", "exact_high")] == pytest.approx(wanted, abs=0.08)


def test_the_authors_priors_hide_a_difference_in_large_units_and_scaled_ones_find_it():
    arms = [chains(model=name, seed=seed) for seed, name in enumerate("ab")]
    arms = [rows.assign(length=1000 * (rows["length"] + shift)) for shift, rows in enumerate(arms)]
    found = {
        problem.labels["priors"]: next(row for row in exact_posterior(problem) if row["contrast"] == "b - a")
        for problem in problems(fits_of(*arms), "as described")
        if problem.labels["scope"] == "length"
    }
    assert found["authors"]["exact_low"] < 0 < found["authors"]["exact_high"] < 10
    assert 950 < found["scaled"]["exact_low"] < 1000 < found["scaled"]["exact_high"] < 1050


def test_a_model_that_cannot_be_fitted_says_why():
    assert [one.obstacle for one in problems(fits_of(chains()), "as described")] == [None] * 2 + ["too few cells"] * 8
    assert next(problems(fits_of(chains(noise=0)), "as described")).obstacle == "no variance"
    lone = chains(texts=1)
    assert {one.obstacle for one in problems(fits_of(lone), "as described")} == {"nothing to compare"}


def test_every_figure_is_drawn_even_when_no_chain_got_past_its_start(step):
    # Matplotlib would read this name as a formula, and fail on it.
    name = r"$\nothing$"
    sides = {
        "main": "main",
        "temperature": "0",
        "base": "raw",
        "texts": "more",
        "wording": "1",
        "freedom": "1",
        "mixed": "b",
    }
    rows = pd.concat(
        chains(texts=1, repeats=1, generations=1, model=name, experiment=key, arm=arm) for key, arm in sides.items()
    )
    rows.loc[rows["generation"] == 1, ["status", *PROPERTIES]] = "refused", *[math.nan] * 4
    pairs = {"model": name, "task": "continue", "start": "s0", "other": "s0", "pairs": 0, "first": 1, "last": math.nan}
    unfitted = {
        "version": "as described",
        "quantity": "strength",
        "scope": "all",
        "contrast": "any",
        "priors": "authors",
    }
    unfitted |= {"outcome": "nothing to compare", "n": 0} | dict.fromkeys(["estimate", "low", "high"], math.nan)
    found = analyse(
        {
            "telephone_texts": rows.reset_index(drop=True),
            "telephone_pairs": pd.DataFrame([pairs]),
            "telephone_posterior": pd.DataFrame([unfitted]),
        }
    )
    assert set(found["telephone_attractors"]["outcome"]) == {"too few texts"}
    assert found["telephone_contrasts"]["estimate"].isna().all()
    write_tables(found, Path())
    figures = {table.removeprefix("telephone_") for table in found} - {"statuses"}
    for figure in figures:
        drawn = import_module(f"llm_decay.telephone.figures.{figure}").draw(read_table(Path(f"telephone_{figure}.csv")))
        assert drawn.get_suptitle()
    assert figures == set(plan.figures(load_config({})))
    plot(Path(), Plot(study="telephone", figure="mixed", smoke=True), step)
    assert (step.out / "mixed.pdf").read_bytes().startswith(b"%PDF")


def test_texts_with_numbers_for_names_give_the_same_similarity():
    def estimates(names):
        pairs = pd.DataFrame(
            {"model": "m", "task": "t", "start": names[one], "other": names[other], "pairs": 1}
            | {"first": 1.0 if one == other else 0.2, "last": 0.4 + one / 10}
            for one in range(4)
            for other in range(one, 4)
        )
        write_table(pairs, Path("pairs.csv"))
        return similarity_table(read_table(Path("pairs.csv")))

    assert estimates(["01", "02", "1.50", "7"]).equals(estimates(["a", "b", "c", "d"]))
    assert estimates(["01", "02", "1.50", "7"])["first"].item() == pytest.approx(0.2)
