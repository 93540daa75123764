"""`llm-decay vary`, on our real published runs."""

import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
import yaml
from click.testing import CliRunner

from checkouts import copy_of_repository
from llm_decay.audit.manifest import published_runs, read_manifest
from llm_decay.cli import main
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.tables import read_table
from llm_decay.profiling import subject
from llm_decay.variation import outcome
from llm_decay.variation.published import differences, overrides_for
from llm_decay.workflow.config import load_config
from llm_decay.workflow.plan import resolved
from stubs import completion, endpoint


@pytest.fixture(autouse=True)
def beside_our_runs(in_scratch_folder):
    for name in ("evidence", "store"):
        Path(name).symlink_to(WORKFLOW / name)


def planned(*arguments):
    return CliRunner().invoke(main, ["vary", "--dry-run", *arguments])


def written():
    (file,) = Path().glob("*.yaml")
    return yaml.safe_load(file.read_text())


def test_every_published_rerun_has_a_config_that_gives_its_protocol():
    manifests = [one for one in map(read_manifest, published_runs(WORKFLOW / "evidence")) if one.check == "rerun"]
    for run in (part.config for manifest in manifests for part in manifest.parts):
        assert differences(run.protocol, resolved(load_config(overrides_for(run)), run.study).protocol) == {}
    assert len(manifests) > 8


def test_more_seeds_leave_the_published_ones_to_the_store():
    said = planned("arithmetic-open", "--seeds=2").output
    assert written() == {"scale": "open", "arithmetic": {"seeds": [3, 4, 5, 6, 7]}}
    assert "Jobs reused: 3 of 6." in said


@pytest.mark.parametrize("run", ["brainrot-cpu", "compounding-cpu", "arithmetic-cpu"])
def test_a_run_in_format_1_gets_an_estimate_and_says_that_it_has_no_jobs_to_reuse(run):
    said = planned(run, "--seeds=1").output
    assert ("was published without its jobs" in said, "minutes on this machine" in said) == (True, True), said


def test_a_hub_id_is_pinned_and_takes_the_place_of_every_model(monkeypatch):
    files = [SimpleNamespace(filename="model.safetensors", file_size=1e9, commit_hash="a" * 40)]
    monkeypatch.setattr(subject, "snapshot_download", lambda *_, **__: files)
    said = planned("delegate-cpu", "--model=toys/My-Model").output
    config = load_config(written())
    assert (config.sources["my-model"].hub, config.sources["my-model"].revision) == ("toys/My-Model", "a" * 40)
    assert config.delegate.models == config.delegate.conditions["larger"].models == ["my-model"]
    assert "minutes on this machine" in said


def test_own_texts_take_the_place_of_the_runs_and_are_not_cut():
    Path("mine.csv").write_text("Body;note\nA text.;x\nAnother.;y\n")
    assert "minutes" in planned("telephone-cpu", "--texts=mine.csv", "--column=body", "--temperature=0.3").output
    study = load_config(written()).telephone
    assert (study.corpora, study.starts.max_characters, study.sampling.temperature) == ([], None, 0.3)


def test_a_file_that_the_user_has_edited_is_never_overwritten():
    Path("mine.yaml").write_text("scale: open\ndelegate: {seed: 7}\n")
    assert "--configfile mine.yaml" in planned("delegate-open", "--temperature=1", "--label=mine").output
    assert written() == {"scale": "open", "delegate": {"seed": 7}}
    assert planned("delegate-open", "--configfile=mine.yaml").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nothing", "--seeds=1"], "or one of arithmetic-"),
        (["printed", "--seeds=1"], "Choose a rerun"),
        (["delegate-open"], "Give a change"),
        (["delegate-open", "--temperature=0.3"], "changes nothing"),
        (["delegate-open", "--texts=."], "has no starting texts to change"),
        (["delegate-open", "--set=delegate.sed=1"], "delegate.sed: unknown key"),
        (["delegate-open", "--set=seed"], "takes KEY=VALUE"),
        (["delegate-open", "--name=x"], "need its address"),
        (["arithmetic-open", "--model=smollm2-135m"], "ran no language model"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_writes_nothing(arguments, message):
    refused = planned(*arguments)
    assert (refused.exit_code, message in refused.output, list(Path().glob("*.yaml"))) == (1, True, []), refused.output


def test_a_verdict_that_becomes_inconclusive_is_lost_and_not_overturned():
    verdicts = {
        "a": ("replicated", "replicated"),
        "b": ("replicated", "reversed"),
        "c": ("smaller", "inconclusive"),
        "d": ("not tested", "replicated"),
    }
    rows = [(claim, *side) for claim, both in verdicts.items() for side in zip(outcome.SIDES, both, strict=True)]
    assert outcome.conclusion(pd.DataFrame(rows, columns=["claim", "run", "verdict"]), "x") == (
        "With x, 1 of the published run's 3 verdicts stand. Overturned: b (reversed). Newly decided: d (replicated). "
        "No longer decided: c (inconclusive)."
    )


def test_it_runs_an_endpoint_beside_a_stored_model_and_compares_with_the_published_run(tmp_path):
    """The endpoint hands every document back. The other model's weights are not there, so it cannot have run."""

    def respond(body, number):
        block = re.search(r"(?s)```.*?```", body["messages"][-1]["content"])
        return completion(block[0] if block else f"Reply {number}", model="idle")

    checkout = copy_of_repository(tmp_path / "clone")
    with endpoint(respond) as (address, calls):
        models = [f"--model={address}", "--model=smollm2-360m", "--name=idle", "--label=mine"]
        done = checkout.run(sys.executable, "-m", "llm_decay", "vary", "delegate-open", *models)
    assert ("128 calls" in done.stdout, len(calls) - 128 in range(9)) == (True, True)
    assert not (checkout.root / "resources").exists()
    claims = read_table(checkout.root / "mine.claims.csv").set_index(["claim", "run"])
    published = read_table(WORKFLOW / "audit/claims.csv").set_index(["claim", "run"])
    assert claims.at[("delegation-corrupts", "published"), "estimate"] == pytest.approx(
        published.at[("delegation-corrupts", "delegate-open"), "estimate"]
    )
    assert claims.at[("delegation-corrupts", "changed"), "verdict"] == "not tested"
    assert "No longer decided: delegation-corrupts (not tested)" in done.stdout.splitlines()[-1]
    assert (checkout.root / "mine.claims.png").stat().st_size > 10_000
