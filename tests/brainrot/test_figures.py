"""A figure's title follows its data, and claims no effect where none was planted."""

from functools import cache
from importlib import import_module
from itertools import product

import numpy as np
import pandas as pd
import pytest

from llm_decay.brainrot.analyse import paper_values
from llm_decay.brainrot.analyse.estimates import analyse
from llm_decay.brainrot.analyse.judged import junk_by_bin
from llm_decay.brainrot.analyse.spread import sizes_with_intervals, widened
from llm_decay.core.layout import EVIDENCE, WORKFLOW
from llm_decay.core.tables import TablesIn
from llm_decay.plotting.style import caption_of

PUBLISHED = TablesIn([WORKFLOW / EVIDENCE / "brainrot-cpu", WORKFLOW / EVIDENCE / "printed"])
LABELS = ["experiment", "intervention", "junk_percent", "variant", "amount"]
# Each arm's labels, and its optimiser steps.
ARMS = {
    "base": (["base", None, None, None, None], 0),
    "m1-0": (["dose", "m1", 0, None, None], 10),
    "m1-100": (["dose", "m1", 100, None, None], 40),
    "m1-0-cut": (["forms", "m1", 0, "cut", None], 40),
    "m1-100-matched": (["forms", "m1", 100, "matched", None], 10),
    "m1-100-tuning-99": (["washout", "m1", 100, "tuning", 99], 40),
}


@cache
def run(words=0.0, steps=0.0, both=0.0, lasting=1, seeds=3, world=0):
    """Junk's words, its many steps and the two together each add so much loss; `lasting` of it outlasts more tuning."""
    random, items, cards = np.random.default_rng(world), [], []
    for (arm, (labels, taken)), seed in product(ARMS.items(), range(seeds)):
        row = dict(zip(LABELS, labels, strict=True)) | {"model": "m", "arm": arm, "seed": seed}
        is_junk, has_many = "100" in arm, taken == 40
        harm = (words * is_junk + steps * has_many + both * is_junk * has_many) * (lasting if "tuning" in arm else 1)
        cards.append(row | {"optimiser_steps": taken, "median_length": 1})
        row |= {"task": "held_out", "kind": "passages", "status": "ok", "log_likelihood": np.nan}
        items += [row | {"item": f"q{n}", "score": n + harm + 0.02 * random.normal()} for n in range(8)]
    rows = {"brainrot_items": pd.DataFrame(items), "brainrot_cards": pd.DataFrame(cards)}
    return rows | analyse(rows)


def draw(name, table, *others):
    return import_module(f"llm_decay.brainrot.figures.{name}").draw(table, *others)


def title(name, tables):
    return caption_of(draw(name, tables[f"brainrot_{name}"], tables))[0]


@pytest.mark.parametrize(
    ("planted", "said"),
    [
        ({"steps": 0.4}, "raises loss on held-out text mostly through its extra optimiser steps"),
        ({"words": -0.4}, "lowers loss on held-out text mostly through its words"),
        ({"words": 0.2, "steps": 0.2}, "neither its words nor its optimiser steps"),
        ({"words": 0.2, "both": 0.2}, "control posts in as many optimiser steps do under half of that"),
        ({}, "no clear effect"),
    ],
)
def test_forms_names_the_planted_cause(planted, said):
    assert said in title("forms", run(**planted))


def test_arms_that_only_change_the_batches_cannot_blame_the_words():
    table = run(words=0.4)["brainrot_forms"].replace({"variant": {"cut": "matched"}})
    assert "mostly through its posts, not its extra" in caption_of(draw("forms", table))[0]


@pytest.mark.parametrize(
    ("name", "effect", "none"),
    [
        ("ablation", "to raise loss on held-out text", "No measure shows a clear difference"),
        ("base", "to raise loss on held-out text", "clear"),
        ("dose", "rises from", "no clear change"),
        ("sizes", "1 of those can be told from zero", "none is clearly apart from zero"),
        ("washout", "outlasts 99 instructions", "no clear gap"),
    ],
)
def test_only_an_effect_earns_a_title_that_asserts_one(name, effect, none):
    assert effect in title(name, run(steps=0.4))
    said = title(name, run())
    assert none in said
    assert "clearest" not in said


def test_a_gap_that_tuning_closes():
    assert "no longer clear" in title("washout", run(steps=0.4, lasting=0))


def test_the_judges_link_to_length_and_the_gain_from_a_critique_need_intervals_that_do_not_meet():
    def labelled(labels):
        posts = pd.DataFrame({"characters": range(100), "popularity": [1, 2, 3, 4, 5] * 20, "label": labels})
        return title("labelled", {"brainrot_labelled": junk_by_bin(posts.assign(judge="j", reference=np.nan))})

    def reflection(last):
        rows = pd.DataFrame({"loop": ["first", "self"], "round": [0, 1], "estimate": [50, last]})
        rows = rows.assign(low=rows["estimate"] - 5, high=rows["estimate"] + 5, n=3, unit="seeds")
        return title("reflection", {"brainrot_reflection": rows.assign(model="m", arm="m1-100", measure="cot")})

    assert "the shortest posts junk more often" in labelled(["junk"] * 50 + ["control"] * 50)
    assert "no clear link" in labelled(["junk", "control"] * 50)
    assert "could be read" in labelled(["unparsed"] * 100)
    assert "lowers accuracy from 50% to 30%" in reflection(30)
    assert "no clear change" in reflection(55)


@pytest.mark.parametrize("name", ["ablation", "base", "dose", "forms", "washout"])
def test_one_seed_draws_from_its_table_alone_and_so_does_a_table_of_nothing(name):
    table = run(steps=0.4, seeds=1)[f"brainrot_{name}"]
    assert "n = 8 items" in caption_of(draw(name, table))[1]
    empty = table.assign(estimate=np.nan, low=np.nan, high=np.nan)
    assert "Left out (no usable reply): loss on held-out text" in caption_of(draw(name, empty))[1]


def test_the_published_forms_has_the_audits_intervals_and_no_panel_of_zeros():
    wide = widened(PUBLISHED["brainrot_forms"], PUBLISHED).set_index(["arm", "measure"])
    claim = pd.read_csv(WORKFLOW / "audit/claims.csv").query("run == 'brainrot-cpu'").set_index("claim")
    ends = wide.loc[("m1-0-cut", "held_out_loss"), ["wide_low", "wide_high"]].tolist()
    assert ends == pytest.approx(claim.loc["form-alone-raises-held-out-loss", ["low", "high"]].tolist(), rel=1e-4)
    # Over seeds alone, both intervals leave zero out.
    assert wide.loc[[("m1-100-joined", "arc_easy"), ("m1-100-matched", "arc_easy")], "sign"].tolist() == [0, 0]
    figure = draw("forms", PUBLISHED["brainrot_forms"], PUBLISHED)
    assert (len(figure.axes), "early stops" in caption_of(figure)[1]) == (5, True)


def test_the_textbooks_g_has_an_interval_even_with_three_seeds():
    sizes = sizes_with_intervals(PUBLISHED["brainrot_sizes"], {}).dropna(subset="g_textbook")
    assert sizes["g_textbook"].between(sizes["textbook_low"], sizes["textbook_high"], "neither").all()


def test_the_papers_values_under_our_names():
    falls = paper_values.differences(PUBLISHED).query("measure == 'arc_challenge_cot' and model.str.contains('Llama')")
    assert falls.set_index("arm")["value"][["m1-100", "popularity-100"]].tolist() == pytest.approx([-17.7, -16.6])
    assert paper_values.reflection(PUBLISHED)["value"].round(1).iloc[[0, -1]].tolist() == [57.3, 74.2]
    stages = paper_values.washout(PUBLISHED).query("measure == 'arc_challenge_cot'")
    assert stages["value"].tolist() == [83.6, 57.2, 66.3, 57.9]
    assert all(read({}).empty for read in (paper_values.differences, paper_values.fault_shares, paper_values.washout))
