import math
from importlib import import_module
from pathlib import Path

import pandas as pd
import pytest
from scipy import stats

from driving import WARM
from llm_decay.core.records import write_records
from llm_decay.core.step import Step
from llm_decay.core.tables import read_table, read_tables, write_tables
from llm_decay.delegate import plan
from llm_decay.delegate.analyse.estimates import analyse
from llm_decay.delegate.prepare.environments import save_environments
from llm_decay.delegate.run.relay import named_relay
from llm_decay.delegate.score import judging
from llm_decay.delegate.score.scoring import score
from llm_decay.delegate.score.surface import features, generic_metrics
from llm_decay.delegate.settings import Judging, Scoring
from llm_decay.models import generation
from llm_decay.models.interface import Reply, Status
from llm_decay.workflow.config import load_config
from relays import SEED, STOCK, as_tables, relay, settings
from stubs import Scripted, play

LONG = "n,v\n" + "".join(f"r{n},{n}\n" for n in range(19))


def by_measure(*rows):
    table = analyse(as_tables(*rows))["delegate_interactions"].dropna(subset="estimate")
    return table.groupby("measure")["estimate"].agg(list).to_dict()


def losing(name, *lost):
    """A relay of 20 records that lacks so many after each round trip."""
    environment = STOCK.model_copy(update={"name": name, "seed": {"a.csv": LONG}})
    replies = [text for count in lost for text in ("edited", "".join(LONG.splitlines(True)[: 20 - count]))]
    return relay(replies, environment=environment, round_trips=len(lost))[0]


def test_doing_nothing_scores_one_and_earns_nothing():
    found = by_measure(relay([SEED] * 4)[0])
    assert (found["score"], found["earned"], found["edit attempted"]) == ([1, 1], [0, 0], [0, 0])


def test_where_the_result_is_known_only_the_right_edit_earns():
    known = [edit.model_copy(update={"result": {"a.csv": SEED.upper()}}) for edit in STOCK.edits]
    rows, _ = relay([SEED.upper(), SEED, "other", SEED], environment=STOCK.model_copy(update={"edits": known}))
    found = by_measure(rows)
    assert (found["earned"], found["edit attempted"], found["edit made"]) == ([1, 0], [1, 1], [1, 0])


def test_a_cut_off_reply_is_no_damage_and_the_mean_does_not_rise_when_a_bad_relay_ends():
    ended, _ = relay(["x", "fruit,count\n", "y", Reply(Status.CUT_OFF, "```a.csv\nfru")])
    assert ended["score"].isna().tolist() == [True, False, True, True]
    found = by_measure(ended, relay(["x", SEED, "y", SEED], repeat=1)[0])
    assert (found["score"], found["still running"]) == ([0.625, 0.625], [1, 1, 1, 0.5])


def test_a_drop_of_ten_points_is_critical_and_a_rise_is_not_netted_off():
    table = analyse(as_tables(losing("a", 1, 3, 2), losing("b", 0, 1, 1)))["delegate_critical"]
    found = table.groupby("measure")["estimate"].agg(list)
    assert (found["relays"], found["loss"]) == ([0, 0.5, 0.5], pytest.approx([0, 0.5, 0.5]))


def test_deletion_and_corruption_add_up_to_the_loss():
    rows, _ = relay(["x", "fruit,count\napple,13\npear,7\n"], round_trips=1)
    found = analyse(as_tables(rows))["delegate_damage"].set_index("measure")["estimate"]
    assert list(found[["missing", "altered", "deletion", "corruption", "deletion_share"]]) == [0.25] * 4 + [0.5]


def test_readiness_is_judged_after_20_interactions():
    table = analyse(as_tables(losing("a", *[0] * 10, 9), losing("b", *[1] * 11).assign(domain="transit")))
    assert table["delegate_domains"][["interaction", "band"]].to_numpy().tolist() == [[20, "ready"], [20, "95 to 98"]]


def test_a_condition_is_held_against_the_same_environments():
    main = [losing("a", 2), losing("b", 4), losing("c", 19)]
    other = [rows.assign(condition="big", ablation="size", against="main") for rows in (losing("a", 3), losing("b", 7))]
    [row] = analyse(as_tables(*main, *other))["delegate_ablations"].to_dict("records")
    assert (row["estimate"], row["n"]) == (pytest.approx(-0.1), 2)


def test_predictors_agree_with_scipy():
    lost, tagged = [0, 1, 5, 2, 9, 3, 12, 7], [0, 0, 1, 0, 1, 1, 1, 0]
    tables = as_tables(*(losing(f"e{n}", lost[n]).assign(tags="sorting" * tagged[n]) for n in range(8)))
    tables["delegate_documents"]["digits"] = range(8)
    found = analyse(tables)["delegate_predictors"].set_index("name")["estimate"]
    assert found["sorting"] == pytest.approx(-stats.pointbiserialr(tagged, lost)[0])
    assert found["digits"] == pytest.approx(-stats.ttest_ind(lost[6:], lost[:2]).statistic)
    assert (found["ROUGE-L"], math.isnan(found["judge"])) == (pytest.approx(1), True)


def test_measures_of_the_surface():
    assert generic_metrics({"a": "the cat sat down"}, {"a": "the dog sat"})["rouge_l"] == pytest.approx(4 / 7)
    found = features({"a": "the x y 1 z " * 2})
    assert list(found.values()) == pytest.approx([24, 2 / 6, 0.2 / 0.45, 0.5, 0.2, 2 / 24])


def test_a_judge_rates_fiction_and_what_it_garbles_is_counted_apart(monkeypatch, step):
    def answer(request, seed):
        prompt = request.messages[0]["content"]
        if "this story" in prompt:
            return Reply(Status.OK, "4" if "Long ago" in prompt else "2")
        return Reply(Status.OK, "Partial." if "carried out" in prompt else "not truncation")

    monkeypatch.setattr(generation, "open_backend", lambda *_: Scripted(answer))
    story = STOCK.model_copy(update={"domain": "fiction", "seed": {"a.csv": "Long ago it rained."}})
    source, relays, scores = (Step.within(Path(name)) for name in "abc")
    save_environments([story], source)
    steps, _ = play(named_relay(story, 0, settings(round_trips=1, accept_unnamed_file=True))[1], ["x", "It rained."])
    write_records(steps, relays.out / "relays.jsonl")
    score(relays.out, source.out, Scoring(ablation="main", against=None), scores)
    judge = Judging(name="j", model=settings().model, sampling=WARM, seed=0, budget={}, per_stratum=1)
    judging.judge_relays(relays.out, source.out, scores.out, None, judge, step)
    found = analyse(read_tables([*scores.out.glob("*.csv"), *step.out.glob("*.csv")]))
    assert found["delegate_labels"][["label", "steps"]].to_numpy().tolist() == [["partial", 2], ["unparsed", 1]]
    assert found["delegate_relays"].set_index("measure")["value"]["paper-like"] == 0.5 * 0.75


def test_every_figure_is_drawn_even_when_every_reply_was_refused():
    refused, _ = relay([Reply(Status.REFUSED)])
    tables = as_tables(refused, refused.assign(condition="big", ablation="size", against="main"))
    key = ["model", "condition", "environment", "repeat", "interaction"]
    tables["delegate_judgements"] = pd.DataFrame(columns=[*key, "question", "label", "value", "judge"])
    write_tables(tables, Path())
    write_tables(analyse(read_tables(list(Path().glob("*.csv")))), Path())
    for figure in plan.figures(load_config({"scale": "paper"})):
        drawn = import_module(f"llm_decay.delegate.figures.{figure}").draw(read_table(Path(f"delegate_{figure}.csv")))
        assert drawn.get_suptitle()
