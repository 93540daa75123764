"""A figure's title follows from its table: a planted effect earns one, and its absence does not."""

import math
from importlib import import_module
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from llm_decay.core.layout import WORKFLOW
from llm_decay.core.tables import TablesIn, read_table, write_table
from llm_decay.plotting.style import caption_of
from llm_decay.stats.regression import clustered_slope
from llm_decay.telephone.analyse.estimates import analyse
from llm_decay.telephone.analyse.further import repeats_table
from llm_decay.telephone.analyse.readings import clear_sides, line_band
from llm_decay.telephone.figures.paper import printed_differences, stored_attractors
from planted import chains

pytestmark = pytest.mark.xdist_group("telephone figures")
PRINTED = TablesIn([WORKFLOW / "evidence" / "printed"])
ARMS = [("temperature", "1.2"), ("base", "raw"), ("wording", "1"), ("freedom", "1"), ("freedom", "2")]


def world(effect):
    """With the effect, positivity rises, forgets its start under 'continue', and does so less in every side arm."""

    def arm(seed, slope, **labels):
        rows = chains(
            lambda task, _: slope if effect and task == "continue" else 1, seed=seed + 100, generations=2, **labels
        )
        rows = rows[rows["task"] != "inspiration"].drop(columns=["toxicity", "difficulty"]).assign(length=10.0)
        return rows.assign(positivity=rows["positivity"] + effect * 0.4 * rows["generation"])

    arms = [
        arm(0, 0),
        arm(9, 0, experiment="long", arm="long").pipe(lambda rows: rows.assign(generation=rows["generation"] * 2)),
    ]
    for seed, (experiment, name) in enumerate(ARMS, start=1):
        temperature = 1.2 if experiment == "temperature" else 0.8
        arms.append(arm(seed, 0.3 if name == "2" else 0.8, experiment=experiment, arm=name, temperature=temperature))
    return analyse({"telephone_texts": pd.concat(arms, ignore_index=True)})


@pytest.fixture(scope="module")
def worlds():
    return {effect: world(effect) for effect in (True, False)}


def caption(figure, tables, *others):
    return caption_of(
        import_module(f"llm_decay.telephone.figures.{figure}").draw(tables[f"telephone_{figure}"], *others)
    )


@pytest.mark.parametrize(
    ("figure", "pooled", "planted", "absent"),
    [
        ("attractors", False, "forget at least part of their start in 1 of 2 cases", "No case shows clear"),
        ("contrasts", False, "exclude 0 for 1 of 1 difference", "no clear difference"),
        ("convergence", False, "narrows in 1 of 2 cases", "no clear change"),
        ("generations", True, "positivity rises", "No property shows a clear change"),
        ("generations", False, "clearly moved", "No property shows a clear change"),
        ("trajectories", False, "Positivity rises", "no clear common direction"),
        ("ridges", False, "or more, up from", "no property's histogram"),
        ("horizon", True, "grows by 0.2", "no clear change"),
        ("ks", False, "clearly differs", "No single case"),
        ("long", False, "clearly go on moving", "no case shows a clear"),
        ("temperatures", True, "lowers mean strength", "no clear difference"),
        ("base", True, "raises mean strength", "no clear difference"),
        ("freedom", True, "raises mean strength", "no clear difference"),
        ("wording", False, "changes strength in 1 of 2 cases", "no clear difference"),
    ],
)
def test_a_title_asserts_an_effect_only_where_one_was_planted(worlds, figure, pooled, planted, absent):
    for effect, tables in worlds.items():
        title, note = caption(figure, tables, *[tables] * pooled)
        assert (planted in title, absent in title, "n = " in note) == (effect, not effect, True), title


def test_copies_leave_temperature_unjudged(worlds):
    copies = pd.DataFrame(
        [{"model": "m", "experiment": "temperature", "arm": "1.2", "temperature": 1.2, "neither": 0.3}]
    )
    title, _ = caption("temperatures", worlds[True], worlds[True] | {"telephone_copies": copies})
    assert title.startswith("Temperature cannot be judged: most replies at 1.2")


def test_only_faults_that_occur_get_a_panel(worlds):
    table = worlds[False]["telephone_collapse"]
    assert caption("collapse", worlds[False])[0].startswith("No reply repeats")
    figure = import_module("llm_decay.telephone.figures.collapse").draw(
        table.query("experiment == 'main'").assign(cut_off=0.5)
    )
    assert (len(figure.axes), caption_of(figure)[0][:37]) == (1, "At worst, 50% of replies are cut off:")


@pytest.mark.parametrize("figure", ["similarity", "repeats"])
def test_an_interval_that_holds_zero_is_not_counted(figure):
    row = {"model": "m", "task": "t", "property": "length", "estimate": 0.2, "n": 20}
    row |= dict.fromkeys(["slope", "slope_low", "slope_high"], math.nan)
    tables = (
        {f"telephone_{figure}": pd.DataFrame([row | {"low": 0.2 - half, "high": 0.2 + half}])} for half in (0.1, 0.3)
    )
    assert ["in 1 of 1 case" in caption(figure, one)[0] for one in tables] == [True, False]


def test_one_lucky_interval_among_many_is_not_clear():
    rows = pd.DataFrame({"estimate": [1.1] + [0] * 19 + [1e-16], "n": 20})
    half = np.array([1] * 20 + [0])
    rows = rows.assign(low=rows["estimate"] - half, high=rows["estimate"] + half)
    assert (list(clear_sides(rows[:1])), clear_sides(rows).any()) == ([1], False)


def test_far_from_the_texts_a_lines_band_widens_as_its_slopes_interval_does():
    x, y = np.random.default_rng(0).normal(size=(2, 15))
    found = clustered_slope(x, y, range(15))
    texts = pd.DataFrame({"first": x, "last": y, "slope": found.value, "intercept": 0})
    assert np.ravel(line_band(texts, np.array([1e8]))) / 1e8 == pytest.approx(found.interval(), abs=0.01)


def test_the_papers_values_are_drawn_as_those_of_other_models(worlds):
    for figure in ("attractors", "contrasts"):
        assert "Mixtral-8x7B" in caption(figure, worlds[True], PRINTED)[1]
    paper = printed_differences(PRINTED, "strength").set_index("contrast")
    assert paper.loc["continue - rephrase", "low"] == -paper.loc["rephrase - continue", "high"] > 0
    assert (len(stored_attractors(PRINTED)), len(stored_attractors({})), len(printed_differences({}, "strength"))) == (
        60,
        0,
        0,
    )


def test_one_outlier_among_unrelated_ends_does_not_make_chains_end_alike():
    rows = pd.DataFrame(product(range(100), ["main", "repeats"]), columns=["start", "experiment"])
    rows = rows[(rows["experiment"] == "main") | (rows["start"] < 16)].assign(model="m", task="t", repeat=0)
    toxicity = np.random.default_rng(0).uniform(0, 0.001, len(rows)) + (rows["start"] == 99)
    table = repeats_table(rows.assign(generation=1, toxicity=toxicity))
    assert 0 < table["low"].item() < table["high"].item() < 0.02
    assert caption("repeats", {"telephone_repeats": table})[0].startswith("No case shows")


def test_repeats_without_a_second_usable_chain_can_be_stored_and_say_why():
    write_table(repeats_table(chains(texts=1, repeats=1)), path := Path("repeats.csv"))
    assert caption("repeats", {"telephone_repeats": read_table(path)})[0].startswith("No starting text has two")
