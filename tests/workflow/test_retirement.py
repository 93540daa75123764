"""Retired models: their marks, and the two ways to run without them."""

from datetime import date

import pytest

from llm_decay.core.errors import UserError
from llm_decay.core.jobs import walk
from llm_decay.workflow.config import load_config
from llm_decay.workflow.due import models_of
from llm_decay.workflow.plan import plan_study
from llm_decay.workflow.retirement import refuse_retired, retired_in, unanswerable

RETIRED = {"gpt-3.5-turbo", "o1", "o3", "gpt-5", "gpt-5-mini", "gpt-5-nano", "grok-4"}


def paper(**changes):
    return load_config({"scale": "paper", **changes})


def jobs_of(config, *studies):
    return walk(plan_study(config, study).rows for study in studies)


def test_the_paper_scale_keeps_its_own_models_and_no_other_inherits_a_mark():
    config = paper()
    marks, named = retired_in(config), {*config.telephone.writers(), *config.delegate.writers()}
    assert marks.keys() == RETIRED
    assert marks["o1"].since == date(2026, 10, 23)
    assert named >= RETIRED
    assert not named & {mark.successor for mark in marks.values()}
    assert set(unanswerable(jobs_of(config, "telephone", "delegate"), config)) == RETIRED


def test_skip_leaves_them_out_says_so_and_keeps_the_other_jobs(capsys):
    whole, config = paper(), paper(retired_models="skip")
    assert "Left out, as they are retired: gpt-3.5-turbo, gpt-5, " in capsys.readouterr().err
    assert config.delegate.models == [name for name in whole.delegate.models if name not in RETIRED]
    jobs = jobs_of(config, "telephone", "delegate")
    assert unanswerable(jobs, config) == []
    before = {job.receipt for job in jobs_of(whole, "telephone", "delegate")}
    assert {job.receipt for job in jobs if job.keep} < before


def test_a_successor_runs_only_if_named_once_and_under_its_own_name(capsys):
    config = paper(successors=["gpt-5.6-sol"])
    assert "o1 (replaced by gpt-5.6-sol)" in capsys.readouterr().err
    jobs = jobs_of(config, "delegate")
    assert unanswerable(jobs, config) == ["gpt-5-mini", "gpt-5-nano", "grok-4"]
    (relays,) = (job for job in jobs if job.step == "delegate_relays" and models_of(job, config) == ["gpt-5.6-sol"])
    assert (relays.name, relays.settings.name, relays.settings.model.name) == ("gpt-5.6-sol",) * 3


def test_a_judge_is_never_changed_and_saved_replies_let_a_run_start():
    config = paper(retired_models="skip", delegate={"judge": {"model": "o3"}})
    jobs = jobs_of(config, "delegate")
    with pytest.raises(UserError, match=r"(?s)retired: o3 \(since 2026-12-11\).*successors=\[gpt-5.6-sol\]"):
        refuse_retired(jobs, config)
    folder = next(job.keep for job in jobs if job.name == "o3")
    folder.mkdir(parents=True)
    (folder / "replies.sqlite").touch()
    assert unanswerable(jobs, config) == []


@pytest.mark.parametrize(
    ("change", "is_retired"),
    [
        ({"concurrency": 2}, True),
        ({"base_url": "http://127.0.0.1:1/v1"}, False),
        ({"name": "my-deployment"}, False),
        ({"name": "other", "retired": {"successor": "gpt-5.4"}}, True),
        ({"retired": None}, False),
    ],
)
def test_a_mark_belongs_to_one_name_at_one_provider(change, is_retired):
    assert ("o3" in retired_in(paper(models={"o3": change}))) == is_retired


def test_a_mark_changes_no_recipe():
    marked, plain = paper(), paper(models={"gpt-3.5-turbo": {"retired": None}})
    assert plan_study(marked, "telephone").rows.recipe == plan_study(plain, "telephone").rows.recipe


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"models": {"o3": {"retired": {"successor": "o9"}}}}, "models.o3.retired.successor: 'o9' is not defined"),
        ({"models": {"o3": {"retired": {"successor": "o1"}}}}, "'o1' is retired too"),
        ({"successors": ["gpt-5.4"]}, "'gpt-5.4' succeeds no retired model. Choose from gpt-5.6-luna"),
        ({"retired_models": "skip", "delegate": {"models": ["o1"]}}, "Every model in delegate.models is retired"),
    ],
)
def test_a_wrong_successor_or_an_emptied_list_is_named(changes, message):
    with pytest.raises(UserError, match=message):
        paper(**changes)


def test_a_mixed_chain_with_a_retired_model_starts_only_on_saved_replies():
    config = paper(telephone={"experiments": {"mixed": [["gpt-3.5-turbo", "gpt-4o-mini"]]}})
    (job,) = (job for job in jobs_of(config, "telephone") if job.step == "telephone_mixed")
    assert unanswerable([job], config) == ["gpt-3.5-turbo"]
    (job.keep / "gpt-3.5-turbo").mkdir(parents=True)
    (job.keep / "gpt-3.5-turbo" / "replies.sqlite").touch()
    assert unanswerable([job], config) == []
