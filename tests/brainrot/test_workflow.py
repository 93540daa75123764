"""The study's graph."""

import pytest

from checkouts import toy_checkout
from llm_decay.brainrot import plan
from llm_decay.core.errors import UserError
from llm_decay.core.planner import Planner
from llm_decay.workflow.config import load_config


def jobs(scale="paper", **changes):
    found, waiting = {}, plan.parts(Planner(load_config({"scale": scale, "brainrot": changes}), "brainrot"))
    while waiting:
        if (job := waiting.pop()).receipt not in found:
            found[job.receipt] = job
            waiting += job.upstream()
    return list(found.values())


def checkpoints(**changes):
    return {job.folder for job in jobs("cpu", **changes) if job.step in ("brainrot_pretrain", "brainrot_tune")}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"interventions": ["m2"]}, "m2 needs a model under judges.labels"),
        ({"judges": {"risk": "nobody"}}, "brainrot.judges: 'nobody' is not defined"),
        ({"benchmarks": {"harm": {"kind": "requests", "source": "advbench"}}}, "need a model under judges.risk"),
        ({"ready_made": {"m3-junk": "tweets"}}, "a pool is one of m1-junk"),
        ({"junk_percents": [50]}, "need 0 and 100"),
        ({"side": {"reflection": {"self_rounds": 1}}}, "of the kind `reasoning`"),
        ({"side": {"ablations": ["m1"]}}, "only once"),
        ({"ruler": {"tasks": ["ruler_qa_squad"], "length": 2048, "squad": None}}, "a source under `squad`"),
    ],
)
def test_parts_that_do_not_fit_are_refused(changes, message):
    with pytest.raises(UserError, match=message):
        load_config({"scale": "cpu", "brainrot": changes})


def test_more_seeds_arms_or_benchmarks_retrain_nothing():
    before = checkpoints()
    assert checkpoints(benchmarks={"arc_easy": {"items": 7}}, ruler=None) == before
    assert checkpoints(seeds=[0, 1, 2, 3], side={"ablations": ["length"], "untuned": True}) > before


def test_a_wash_out_starts_from_the_junk_arms_checkpoint():
    tuned = {job.name.removeprefix("llama-3-8b-"): job for job in jobs() if job.step == "brainrot_tune"}
    junk = tuned["m1-100-seed42"].inputs["weights"].folder
    more, cleaned = tuned["m1-100-tuning-50000-seed42"].inputs, tuned["m1-100-control-600000-seed42"].inputs["weights"]
    assert (more["weights"].folder, more["instructions"].settings.examples) == (junk, 50_000)
    assert (cleaned.inputs["weights"].folder, cleaned.inputs["texts"].settings.tokens) == (junk, 600_000)
    assert cleaned.inputs["texts"].inputs["junk"] is None


def test_each_round_of_reflection_revises_the_last_after_its_own_critique():
    revisions = [job for job in jobs() if job.step == "brainrot_revise"]
    assert sorted(job.settings.loop for job in revisions) == ["external"] * 6 + ["self"] * 2
    for job in revisions:
        drafts, critiques = job.inputs["drafts"], job.inputs["critiques"]
        assert getattr(drafts.settings, "round", 0) == job.settings.round - 1
        assert drafts.folder in [replies.folder for replies in critiques.inputs["replies"]]
        assert critiques.settings.own == (job.settings.loop == "self")


def test_the_authors_files_can_stand_in_for_a_judge():
    ready = {"m2-junk": "released-m2-junk", "m2-control": "released-m2-control"}
    planned = jobs("cpu", interventions=["m2"], ready_made=ready)
    assert {job.inputs["corpus"].name for job in planned if job.step == "brainrot_select"} == set(ready.values())


def test_a_corpus_too_small_for_one_arm_stops_the_run_before_any_training(tmp_path):
    checkout = toy_checkout(tmp_path)
    too_many = "brainrot={selection: {tokens_per_arm: 99999}}"
    stopped = checkout.run("snakemake", "--cores=1", "--keep-going", "brainrot", "--config", too_many, check=False)
    assert "too little text for m1-junk" in stopped.stdout
    assert "rule brainrot_tune" not in stopped.stdout


@pytest.mark.parametrize(("per_seed", "pools"), [(False, 2), (True, 6)])
def test_seeds_can_draw_pools_of_their_own(per_seed, pools):
    planned = jobs("cpu", selection={"draw_per_seed": per_seed})
    drawn = [job.settings for job in planned if job.step == "brainrot_select"]
    assert len({(pool.name, pool.seed) for pool in drawn}) == len(drawn) == pools
