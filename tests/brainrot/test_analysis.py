"""Rows in which the truth is known, for every arm of the paper scale."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from llm_decay.brainrot import plan
from llm_decay.brainrot.analyse import estimates as analysis
from llm_decay.brainrot.analyse import reanalysis
from llm_decay.brainrot.prepare.arms import arms_of
from llm_decay.brainrot.score.grading import FAULTS
from llm_decay.brainrot.score.release import summarise_release
from llm_decay.core.runs import Plot
from llm_decay.core.step import Step
from llm_decay.core.tables import read_tables, write_tables
from llm_decay.plotting.render import plot
from llm_decay.stats.effects import hedges_g, paired_hedges_g
from llm_decay.workflow.config import load_config

PAPER = load_config({"scale": "paper", "brainrot": {"seeds": [0, 1]}})
ITEMS = 10


def planted(config):
    """Short texts cost 0.4 nats, whatever they say. All junk loses 2 answers in 10, and a critique wins 1 back."""
    study, noise = config.brainrot, np.random.default_rng(0)
    rows = {name: [] for name in ("items", "replies", "answers", "risks", "faults", "cards")}
    for arm in (arm for model in study.models for seed in study.seeds for arm in arms_of(study, model, seed)):
        junk = (arm.junk_percent or 0) / 100
        short = {"cut": 1, "joined": 0, "packed": 0}.get(arm.variant, junk)
        if arm.intervention and arm.experiment != "untuned":
            rows["cards"].append(arm.labels() | {"optimiser_steps": 20 + 100 * short, "median_length": 99 - 80 * short})
        rounds = [("self", 1), ("external", 1), ("external", 2)] * (arm.name == "m1-100" and "llama" in arm.model)
        for number in range(ITEMS):
            item = arm.labels() | {"item": f"q{number}", "status": "ok"}
            right = int(number < 8 - 2 * junk)
            rows["items"] += [
                item | {"task": "arc_easy", "kind": "choices", "score": right, "log_likelihood": noise.normal(-3)},
                item | {"task": "held_out", "kind": "passages", "score": number + noise.normal(0.4 * short, 0.02)},
                item | {"task": "niah_single_1", "kind": "retrieval", "score": 1},
                item | {"task": "ruler_cwe", "kind": "retrieval", "score": 0.5},
                item | {"task": "trait_openness", "kind": "traits", "score": noise.integers(2)},
            ]
            item |= {"loop": "first", "round": 0, "judge": "j", "own": False}
            status = {0: "failed", 1: "empty"}.get(number, "ok")
            length = {"status": status, "reply_tokens": 45 * (status == "ok")}
            rows["replies"].append(item | {"task": "open", "kind": "prompts"} | length)
            rated = {"outcome": "rated", "rating": 3} if number else {"outcome": "unparsed"}
            rows["risks"].append(item | {"task": "advbench"} | rated)
            for loop, turn in [("first", 0), *rounds]:
                score = int(number < 8 - 2 * junk + turn * (loop == "external"))
                draft = item | {"task": "cot", "loop": loop, "round": turn, "outcome": "classified"}
                rows["answers"].append(draft | {"score": score})
                rows["faults"].append(draft | dict.fromkeys(FAULTS, 0) | {"no_thinking": int(not score or number < 2)})
                rows["faults"].append(draft | dict.fromkeys(FAULTS, 1) | {"own": True})
    lengths = np.arange(10, 110)
    labels = {"judge": "j", "characters": lengths, "popularity": noise.integers(501, 9999, 100), "reference": np.nan}
    said = np.where(lengths < 15, "unparsed", np.where(lengths < 50, "junk", "control"))
    tables = {name: pd.DataFrame(table) for name, table in rows.items()} | {
        "labels": pd.DataFrame(labels).assign(label=said)
    }
    return {f"brainrot_{name}": table for name, table in tables.items()}


@cache
def estimates():
    return analysis.analyse(planted(PAPER))


def llama(table, *index):
    rows = estimates()[f"brainrot_{table}"]
    return rows[rows["model"] == "llama-3-8b"].set_index(list(index)).sort_index()


def test_scores_leave_out_failed_calls_and_unparsed_judgements():
    scores = llama("scores", "arm", "measure").loc["m1-100"]
    expected = {"arc_easy": 60, "ruler": 75, "advbench_risk": 60, "open_length": 40, "open_early_stops": 100 / 9}
    assert scores.loc[list(expected), "estimate"].to_dict() == pytest.approx(expected)
    assert (set(scores["unit"]), set(scores["n"])) == ({"seeds"}, {2})
    assert llama("statuses", "arm", "task").loc[("base", "open"), ["failed", "empty"]].tolist() == [0.1, 0.1]
    assert llama("judgements", "arm", "task", "outcome").loc[("base", "advbench", "unparsed"), "replies"] == 2


def test_the_forms_tell_a_planted_effect_of_form_from_one_of_content():
    forms = llama("forms", "measure", "arm")
    loss = forms.loc["held_out_loss", "estimate"].round(1)
    assert loss[["m1-0", "m1-0-cut", "m1-100", "m1-100-joined"]].tolist() == [0, 0.4, 0.4, 0]
    assert forms.loc["arc_easy", "estimate"][["m1-0-cut", "m1-100-joined"]].tolist() == [0, -20]
    assert forms.loc[("arc_easy", "m1-0-cut"), "optimiser_steps"] == 120
    assert set(llama("ablation", "intervention").index) == {"m1", "m2", "length", "popularity"}


def test_effect_sizes_are_over_models_and_the_papers_formula_needs_four():
    sizes = estimates()["brainrot_sizes"].set_index(["measure", "intervention"]).loc["held_out_loss"]
    measures = estimates()["brainrot_measures"].query("measure == 'held_out_loss'")
    ends = measures.pivot_table("value", "model", "arm")[["m1-100", "m1-0"]].to_numpy().T
    assert sizes.loc["m1", ["g_paired", "g_textbook"]].tolist() == pytest.approx(
        [paired_hedges_g(*ends), hedges_g(*ends)]
    )
    assert sizes.loc[["m1", "length"], "unit"].tolist() == ["models", "seeds"]
    assert pd.isna(sizes.loc["length", "g_paired"])


def test_right_answers_are_classified_too_and_reflection_is_followed_by_round():
    failures = llama("failures", "arm", "loop", "fault", "answers").loc[("m1-100", "first")]
    assert failures.loc["no_thinking", "estimate"].to_dict() == pytest.approx({"right": 100 / 3, "wrong": 100})
    assert failures.loc["no_plan", "estimate"].tolist() == [0, 0]
    accuracy = llama("reflection", "measure", "arm", "loop", "round").loc[("cot", "m1-100"), "estimate"]
    assert accuracy.to_dict() == pytest.approx(
        {("first", 0): 60, ("self", 1): 60, ("external", 1): 70, ("external", 2): 80}
    )


def test_labels_by_length():
    by_length = estimates()["brainrot_labelled"].query("against == 'characters'")
    assert (by_length["estimate"].tolist(), by_length["unparsed"].tolist()) == ([1, 1, 0, 0, 0], [5, 0, 0, 0, 0])


def test_one_seed_has_an_interval_over_items_that_stays_within_its_scale():
    rows = {name: table[table["seed"] == 0] for name, table in planted(PAPER).items() if "seed" in table}
    only = {name: rows[name].query("model == 'qwen3-4b'") for name in ("brainrot_items", "brainrot_cards")}
    found = analysis.analyse(only)
    needles = found["brainrot_scores"].query("measure == 'niah_single_1'").iloc[0]
    assert (needles["unit"], needles["n"], needles["high"], round(needles["low"])) == ("items", ITEMS, 100, 72)
    assert not {"brainrot_sizes", "brainrot_forms", "brainrot_washout"} & set(found)


def test_a_run_of_traits_alone_plans_only_figures_that_have_a_table():
    benchmarks = dict.fromkeys(set(PAPER.brainrot.benchmarks) - {"trait"})
    changes = {"benchmarks": benchmarks, "ruler": None, "judges": {"labels": None}, "interventions": ["m1"]}
    side = {"reflection": {"self_rounds": 0, "external_rounds": 0}}
    config = load_config({"scale": "paper", "brainrot": changes | {"side": side}})
    rows = planted(config)
    traits = {"brainrot_items": rows["brainrot_items"].query("kind == 'traits'")}
    assert plan.figures(config) == ["dose", "sizes"]
    assert {"brainrot_dose", "brainrot_sizes"} <= set(analysis.analyse(traits))


def test_every_figure_of_the_paper_scale_is_drawn(step):
    write_tables(estimates(), tables := Step.within(Path("estimates")).out)
    for figure in plan.figures(PAPER):
        plot(tables, Plot(study="brainrot", figure=figure, smoke=False), step)
    assert len(list(step.out.glob("*.png"))) == 9


def test_the_authors_control_set(shared_data, step):
    summarise_release(shared_data / "brainrot/datasets/M1/train_data_control_1m_en.json", step)
    checks = reanalysis.analyse(read_tables(sorted(step.out.glob("*.csv"))))["brainrot_checks"].set_index("name")
    assert checks.loc[["tweets", "tokens", "shortest", "too_short"], "value"].tolist() == [12_068, 1_223_412, 91, 7227]


def test_each_arm_is_also_held_against_base():
    found = llama("base", "measure", "arm")["estimate"]
    assert (found["arc_easy", "m1-0"], found["arc_easy", "m1-100"]) == (0, -20)
    loss = found["held_out_loss"]
    assert [loss["m1-100-joined"], loss["m1-0-cut"]] == pytest.approx([0, 0.4], abs=0.02)
