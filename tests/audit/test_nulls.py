"""Each kind of test finds a planted effect and seldom any other, and its null knows which tests to trust."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from judging import claim_of, judged
from llm_decay.audit.contrasts import estimate
from llm_decay.audit.evidence import with_derived
from llm_decay.audit.rule import judge
from llm_decay.audit.worlds import Worlds
from llm_decay.core.errors import UserError
from llm_decay.core.tables import write_table

SIDES = {"plus": {"x": 1}, "minus": {"x": 0}}


def grid(**sizes):
    return pd.MultiIndex.from_product(map(range, sizes.values()), names=list(sizes)).to_frame(index=False)


def normal(seeds, levels):
    def rows(random, effect):
        rows = grid(seed=seeds, x=levels)
        level = random.normal(0, 5, seeds)[rows["seed"]] if levels > 1 else effect * 4
        return rows.assign(value=level + effect * 4 * rows["x"] + random.normal(0, 1, len(rows)))

    return rows


def crossed(random, effect):
    """Items differ in what the condition does to them, and on average it does nothing."""
    rows = grid(seed=3, item=30, x=2)
    gaps = random.normal(effect * 4, 3, 30)[rows["item"]]
    return rows.assign(value=gaps * rows["x"] + random.normal(0, 1, len(rows)))


def scores(random, effect):
    rows = grid(seed=8, document=6)
    return rows.assign(value=100.0 * (random.random(len(rows)) < 0.5 + 0.35 * effect))


def times(random, effect):
    rows = grid(seed=5, x=2)
    came = 10 * np.ceil(random.lognormal(4, 0.3, len(rows)) * (1 + 2 * effect * rows["x"]) / 10)
    return rows.assign(value=came.clip(upper=150), came=came <= 150)


KINDS = {
    "mean": (normal(3, 1), {}, "fitted noise"),
    "mean of many": (normal(12, 1), {}, "permuted labels"),
    "paired": (normal(4, 2), {"contrast": "paired", **SIDES}, "fitted noise"),
    "paired, of many": (normal(12, 2), {"contrast": "paired", **SIDES}, "permuted labels"),
    "trend": (normal(10, 4), {"contrast": "trend", "x": "x"}, "permuted labels"),
    "seeds and items": (crossed, {"contrast": "paired", "item": "item", **SIDES}, "resampled items"),
    "bounded": (scores, {"bounds": [0, 100], "offset": -50}, "thinned rows"),
    "survival": (times, {"contrast": "survival", "event": "came", **SIDES}, "one distribution"),
}


def false_verdicts(rows, draws=100, **test):
    """On rows with no effect that owe nothing to the nulls."""
    test, random = claim_of(**test).rerun, np.random.default_rng(0)
    found = [judge(test, estimate(test, {"rows": rows(random, 0)}))[0] for _ in range(draws)]
    return np.isin(found, ["replicated", "smaller", "reversed"]).mean()


@pytest.mark.parametrize("kind", KINDS)
def test_a_planted_effect_passes_and_the_null_fails(kind):
    rows, test, null = KINDS[kind]
    found = judged(rows(np.random.default_rng(0), 1), **test)
    assert (found["verdict"], found["null"], found["null_pass_rate"] <= 0.1) == ("replicated", null, True)


@pytest.mark.parametrize("kind", KINDS)
def test_noise_seldom_earns_a_verdict(kind):
    rows, test, _ = KINDS[kind]
    assert false_verdicts(rows, **test) <= 0.1


def test_noise_would_earn_one_if_the_interval_left_the_items_out():
    assert false_verdicts(crossed, contrast="paired", **SIDES) > 0.2


def test_the_null_of_no_effect_plants_the_smallest_one():
    rows = normal(12, 1)(np.random.default_rng(0), 0)
    found = judged(rows, direction="none", smallest_effect=2)
    assert (found["verdict"], 0 < found["null_pass_rate"] <= 0.1) == ("replicated", True)


def test_a_test_that_its_null_passes_gives_no_verdict_but_keeps_its_estimate(monkeypatch):
    monkeypatch.setattr("llm_decay.audit.rule.level_of", lambda *_: 0.7)
    found = judged(normal(12, 1)(np.random.default_rng(0), 1))
    assert (found["verdict"], found["null_pass_rate"]) == ("not tested", pytest.approx(0.3, abs=0.1))
    assert found["estimate"] == pytest.approx(4, abs=0.5)
    assert f"{100 * found['null_pass_rate']:.3g}% of worlds" in found["reason"]


def test_a_test_with_no_null_gives_no_verdict():
    found = judged(pd.DataFrame([{"estimate": 5, "se": 1, "df": 9, "n": 10}]), contrast="fitted")
    assert (found["verdict"], found["reason"]) == ("not tested", "The test names no null.")


def test_a_null_that_does_not_suit_the_test_is_refused_with_those_that_do():
    with pytest.raises(UserError, match=r"'one distribution' does not suit.*Choose from: permuted labels, fitted"):
        judged(normal(3, 1)(np.random.default_rng(0), 1), null_model="one distribution")


def drawn(worlds, name="mine"):
    claim, tables = claim_of(name), with_derived({"rows": normal(5, 1)(np.random.default_rng(0), 1)})
    worlds.pass_rate(claim, claim.rerun, "fitted noise", "planted", tables)
    return worlds.table().iloc[-1]


def test_worlds_are_seeded_and_a_rate_near_the_limit_gets_more():
    found = pd.DataFrame(drawn(Worlds(), f"claim-{number}") for number in range(8))
    assert drawn(Worlds(), "claim-0").equals(found.iloc[0])
    assert found["passed"].is_unique
    early = found["passed"].map(lambda listed: sum(int(word[1:]) < 200 for word in listed.split()))
    assert (list(found["worlds"]), found["worlds"].nunique()) == (list(np.where(early >= 12, 1000, 200)), 2)


def test_a_record_is_sampled_and_a_world_that_disagrees_with_it_has_all_drawn_again():
    true, path = drawn(honest := Worlds()), Path("nulls.csv")
    write_table(honest.table(), path)
    assert (drawn(sampled := Worlds(path, 3)).equals(true), sampled.drawn <= 4) == (True, True)
    failing = next(f"#{number}" for number in range(200) if f"#{number}" not in true["passed"].split())
    write_table(honest.table().assign(passed=failing), path)
    assert drawn(Worlds(path, 3)).equals(true)
