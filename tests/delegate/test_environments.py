import json
from pathlib import Path
from typing import get_args

import pytest

from llm_decay.core.errors import UserError
from llm_decay.core.layout import PACKAGE
from llm_decay.core.step import Step
from llm_decay.core.tables import read_table
from llm_decay.delegate.prepare.environments import load_environments, prepare_environments, save_environments
from llm_decay.delegate.prepare.estimate import estimate_cost
from llm_decay.delegate.prepare.forms import FORMS, Item
from llm_decay.delegate.prepare.generator import generate_environments, small_environment
from llm_decay.delegate.run.relay import run_baseline
from llm_decay.delegate.score import forward
from llm_decay.delegate.score.scoring import score
from llm_decay.delegate.settings import Costing, Planned, Scoring, SmallDomain, Walk
from llm_decay.documents.comparing import compare
from llm_decay.workflow.config import load_config
from relays import STOCK, generated, settings

EXAMPLE = json.loads((PACKAGE / "data" / "environments.json").read_text())[0]


def prepared(step, *rows):
    Path("mine.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    prepare_environments(Path("mine.jsonl"), step)
    return load_environments(step.out)


def test_doing_nothing_on_the_authors_environments_scores_one_and_attempts_no_edit(shared_data, step):
    prepare_environments(shared_data / "delegate" / "environments.jsonl", step)
    assert step.facts == {"environments": 31, "edit_pairs": 213}
    relays, scores = Step.within(Path("relays")), Step.within(Path("scores"))
    run_baseline(step.out, Walk(protocol=settings(round_trips=1).protocol, seed=0), relays)
    score(relays.out, step.out, Scoring(ablation="baseline", against=None), scores)
    steps = read_table(scores.out / "delegate_steps.csv")
    assert list(steps["score"].dropna()) == list(steps["paper_like"].dropna()) == [1] * 31
    assert list(steps["attempted"].dropna()) == [0] * 31
    assert read_table(scores.out / "delegate_documents.csv")["parses"].all()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"states": []}, "line 1: not an environment, for it lacks 'basic_state'"),
        ({"sample_type": "poetry"}, "there is no domain 'poetry'"),
        ({"files": {"basic_state/../../a.csv": "a"}}, "could lead out of the workspace"),
        ({"files": {"basic_state/a.csv": "a", "/etc/a": "a"}}, "could lead out of the workspace"),
        ({"files": {"basic_state/a.csv": "a", "distractor_context/a.csv": "b"}}, "both a seed file and a distractor"),
        ({"files": {"basic_state/a.csv": "base64:AAAA"}}, "no environment with a seed of text"),
    ],
)
def test_a_row_that_cannot_be_used_is_named(step, changes, message):
    with pytest.raises(UserError, match=message):
        prepared(step, EXAMPLE | changes)


def test_unknown_keys_pass_and_a_forward_result_is_used_only_where_it_is_vouched_for(step):
    files = EXAMPLE["files"] | {"pear_replaced/stock.csv": "right"}
    rows = [
        EXAMPLE | {"sample_id": name, "files": files, "new": 1, "metadata": {"odd": [], "forward_results_known": known}}
        for name, known in (("public", None), ("mine", True))
    ]
    found = prepared(step, *rows)
    assert [found[name].edits[1].result for name in ("public", "mine")] == [None, {"stock.csv": "right"}]


def test_each_generated_edit_is_made_by_its_own_result_and_by_no_other(step):
    generate_environments(generated(domains=get_args(SmallDomain), per_domain=2, templates=2), step)
    environments = load_environments(step.out).values()
    assert len({entry.domain for entry in environments}) == 16
    assert (
        len({form.text([Item("a", 1, "b")]) for forms in FORMS.values() for form in forms}) == len(environments) == 32
    )
    for entry in environments:
        for edit in entry.edits:
            assert compare(entry.domain, edit.result, edit.result).warnings == []
            assert forward.changed(entry.seed, edit.result)
            assert not forward.stashed(entry.seed, edit.result, edit.forward.targets)
            outputs = [edit.result, entry.seed, {}]
            assert [forward.made(entry.domain, entry.seed, edit.result, out) for out in outputs] == [True, False, False]


def test_a_larger_generated_document_holds_the_smaller_and_has_the_same_edits():
    small, large = (small_environment("spreadsheet", 1, generated(records=records)) for records in (4, 1000))
    assert compare("spreadsheet", small.seed, large.seed).counts == {
        "kept": 5,
        "altered": 0,
        "missing": 0,
        "invented": 996,
    }
    assert [edit.forward for edit in small.edits] == [edit.forward for edit in large.edits]


def test_the_cost_is_worked_out_from_the_documents(step):
    long = STOCK.model_copy(update={"seed": {"a.csv": "x" * 300_000}, "distractors": {"b.txt": "y" * 600_000}})
    save_environments([long], source := Step.within(Path("source")))
    shared = {"model": "m", "environments": 0, "prices": {"prompt": 1, "reply": 10}, "assumed": True}
    planned = [Planned(condition="c", protocol=settings(distractors=on).protocol, **shared) for on in (True, False)]
    estimate_cost([source.out], Costing(planned=planned), step)
    table = read_table(step.out / "cost.csv")
    assert (list(table["calls"]), list(table["dollars"])) == ([4, 4], [5.2, 4.4])


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ({"protocol": {"round_trip": 3}}, "round_trip: unknown key"),
        ({"against": "other"}, "there is no condition 'other'"),
        ({"models": ["gpt-9"]}, "'gpt-9' is not defined"),
    ],
)
def test_a_condition_is_checked_with_the_config(condition, message):
    with pytest.raises(UserError, match=message):
        load_config({"delegate": {"conditions": {"mine": {"ablation": "size"} | condition}}})
