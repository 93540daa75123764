"""What is in a recipe and in a reply's key, and what is not."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from driving import run, talk
from llm_decay.cli import main
from llm_decay.core import code, recipes
from llm_decay.core.jobs import walk
from llm_decay.models.generation import open_backend
from llm_decay.models.settings import LocalModel
from llm_decay.workflow.config import load_config
from llm_decay.workflow.plan import plan_study

SOURCE = 'def double(x):\n    return [x * 2, "a"]\n'


def test_every_edit_is_recorded():
    listed = CliRunner().invoke(main, ["recipes"])
    assert listed.exit_code == 0, listed.output


@pytest.mark.parametrize(
    ("edited", "is_same"),
    [
        (
            '"""Doc."""\n# Note\ndef double(x):\n "Doc."\n return [  # why\n  (x*2),\n  \'a\',\n ]\n',
            True,
        ),
        (SOURCE.replace("\n", "\r\n"), True),
        (SOURCE.replace("2", "2.0"), False),
        (SOURCE.replace('"a"', '""'), False),
        (SOURCE.replace("*", "+"), False),
        (SOURCE + "LIMIT = 0\n", False),
    ],
)
def test_only_comments_docstrings_and_formatting_leave_the_hash(edited, is_same):
    Path("a.py").write_text(SOURCE)
    Path("b.py").write_text(edited)
    assert (code._read(Path("a.py").resolve())[0] == code._read(Path("b.py").resolve())[0]) == is_same


def test_a_steps_code_has_its_parsers_its_word_list_and_its_engine():
    assert "src/llm_decay/documents/domains/chess.py" in code.code_of("delegate_score")
    assert "src/llm_decay/documents/domains/chess.py" not in code.code_of("delegate_relays")
    assert code.code_of("telephone_score")["vadersentiment"] == "3.3.2"
    assert {"torch", "transformers", "src/llm_decay/models/slot_attention.py"} <= set(code.code_of("telephone_chains"))


def planned(study, overrides):
    return {job.recipe for job in walk([plan_study(load_config({"scale": "paper", **overrides}), study).metrics])}


@pytest.mark.parametrize(
    ("study", "overrides", "is_same"),
    [
        ("brainrot", {"brainrot": {"execution": {"checkpoint_seconds": 5}}}, True),
        ("arithmetic", {"arithmetic": {"arms": {"plain": {"checkpoint_seconds": 5}}}}, True),
        ("telephone", {"models": {"gpt-4o-mini": {"concurrency": 1, "timeout_seconds": 5, "attempts": 2}}}, True),
        ("telephone", {"telephone": {"budget": {"tokens": 10**9, "failed_share": 0.5}}}, True),
        ("telephone", {"models": {"gpt-4o-mini": {"extra_body": {"attempts": 2}}}}, False),
        ("brainrot", {"brainrot": {"execution": {"micro_batch_tokens": 64}}}, False),
        ("delegate", {"delegate": {"harness": {"sandbox": {"seconds": 1}}}}, False),
    ],
)
def test_a_setting_is_in_a_recipe_only_if_it_can_change_a_result(study, overrides, is_same):
    assert (planned(study, overrides) == planned(study, {})) == is_same


@pytest.fixture
def own_lock(monkeypatch):
    Path("recipes.lock").write_bytes(recipes.LOCK.read_bytes())
    monkeypatch.setattr(recipes, "LOCK", Path("recipes.lock").resolve())
    yield
    recipes.read_lock.cache_clear()
    recipes.version_of.cache_clear()


def test_a_new_engine_or_library_writes_its_replies_anew(tiny_model, own_lock, monkeypatch):
    def reused():
        backend = open_backend(LocalModel(backend="local", source="toy"), tiny_model)
        return run(backend, {"a": talk("Hello")}, "replies")[1]["reused_replies"]

    assert [reused(), reused()] == [0, 1]
    before = dict(recipes.read_lock())
    assert CliRunner().invoke(main, ["recipes", "--raise", recipes.ENGINE]).exit_code == 0
    raised = {step for step, entry in recipes.read_lock().items() if entry.version > before[step].version}
    assert {"telephone_chains", "brainrot_reply"} <= raised
    assert not {"brainrot_pretrain", "telephone_score"} & raised
    assert [reused(), reused()] == [0, 1]
    monkeypatch.setattr(recipes.metadata, "version", lambda name: "99.0")
    assert reused() == 0
