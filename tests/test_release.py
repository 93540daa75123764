"""The two promises, held against the release itself: its programs still work, and what it stored still opens."""

import inspect
import io
import json
import re
import subprocess
import sys
import tarfile
from importlib import import_module
from pathlib import Path

import pytest

from driving import ask, variables
from llm_decay.arithmetic.run.by_hand import load_hyperparameters, train_slice
from llm_decay.audit.claims import load_papers
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.verdicts import all_verdicts
from llm_decay.audit.verification import verify
from llm_decay.cli import main
from llm_decay.core.hashing import hash_files
from llm_decay.core.jobs import walk
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.profile import read_record
from llm_decay.core.receipt import read_receipt
from llm_decay.core.recipes import read_lock
from llm_decay.models.generation import open_backend
from llm_decay.models.settings import LocalModel
from llm_decay.workflow.config import checked
from llm_decay.workflow.plan import plan_published_figures, plan_study
from surface import surface

pytestmark = pytest.mark.xdist_group("release")
RELEASE = "ffb9a06"
TINY = """
arithmetic:
  data: {train: 200, test: 20}
  training: {steps: 4, batch_size: 8}
  arms: {reversed: {data: {information: 0}}}
"""
# The release's own code runs this, and leaves what a user of it would have.
STORE = """
import json, sys
from pathlib import Path
from driving import ask
from llm_decay.arithmetic.by_hand import load_recipe, train_slice
from llm_decay.cli import main
from llm_decay.layout import ALL_STUDIES
from llm_decay.models.generation import open_backend
from llm_decay.models.settings import LocalModel
from llm_decay.profiling.record import Measure, Record, Section
from llm_decay.workflow.config import load_config
from llm_decay.workflow.needs import _jobs
from llm_decay.workflow.plan import plan_study

made = {"scales": {}, "options": {name: [o for p in c.params for o in p.opts] for name, c in main.commands.items()}}
for scale in ("quick", "cpu", "order", "paper"):
    config = load_config({"scale": scale})
    plans = [plan_study(config, study) for study in ALL_STUDIES]
    jobs = _jobs([job for plan in plans for job in [plan.metrics, *plan.figures]])
    made["scales"][scale] = config.model_dump(mode="json"), [str(job.receipt) for job in jobs]
backend = open_backend(LocalModel(backend="local", source="toy"), Path(sys.argv[1]))
made["replies"] = [reply.text for reply in ask(backend, ["one", "two"], folder="replies")]
train_slice(load_recipe("quick", "reversed", 0, Path("tiny.yaml")), Path("by-hand"), 1e-9)
measure = Measure(table="Pull on length", name="rephrase", estimate=0.5, low=None, high=None, n=1)
section = Section(test="chains", method="", unit="", work="", statuses={}, measures=[measure], beside="")
Path("profile.json").write_text(Record(model="m", size=1, made_with={}, sections=[section]).model_dump_json())
Path("made.json").write_text(json.dumps(made))
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=WORKFLOW, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout's history lacks the release {RELEASE}")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="module")
def made(release, tiny_model):
    (release / "tiny.yaml").write_text(TINY)
    paths = variables(PYTHONPATH=f"{release / 'src'}:{release / 'tests'}")
    subprocess.run([sys.executable, "-c", STORE, tiny_model], cwd=release, env=paths, check=True)
    return json.loads((release / "made.json").read_text())


def faults_of(owner, names, where):
    fields = {*getattr(owner, "model_fields", ()), *getattr(owner, "__annotations__", ())}
    for name, parts in names.items():
        if not hasattr(owner, name):
            yield from [] if name in fields else [f"{where}.{name} is gone"]
        elif isinstance(parts, dict):
            yield from faults_of(getattr(owner, name), parts, f"{where}.{name}")
        elif isinstance(parts, list) and inspect.isfunction(function := getattr(owner, name)):
            now = [one.name for one in inspect.signature(function).parameters.values() if "VAR" not in one.kind.name]
            yield from [] if now[: len(parts)] == parts else [f"{where}.{name} takes {now}, not {parts}"]


def test_every_public_name_imports_from_its_old_path_with_its_arguments(release):
    modules = surface(release / "src")
    assert len(modules) > 350
    assert [fault for name, names in modules.items() for fault in faults_of(import_module(name), names, name)] == []


def test_an_old_path_gives_the_same_object_and_takes_an_old_argument():
    from llm_decay.training.batches import step_count
    from llm_decay.training.settings import Hyperparameters, Recipe

    assert import_module("llm_decay.delegate.domains.dns") is import_module("llm_decay.documents.domains.dns")
    assert Recipe is Hyperparameters
    given = Recipe(batch_size=2, epochs=3, max_length=8, learning_rate=1, warmup_share=0)
    assert step_count(4, recipe=given) == step_count(4, hparams=given) == 6
    with pytest.raises(ModuleNotFoundError):
        import_module("llm_decay.delegate.domains.nothing")


def test_a_module_or_object_that_a_program_is_handed_has_its_old_names():
    program = (
        "from llm_decay.arithmetic.prepare.tasks import sorting; assert sorting.mark is sorting.grade\n"
        "from llm_decay.arithmetic.run.loop import Training\n"
        "training = object.__new__(Training); training.hparams = 1; assert training.recipe == 1"
    )
    subprocess.run([sys.executable, "-c", program], env=variables(), check=True)


def test_every_command_option_script_rule_and_published_figure_is_still_there(release, made, monkeypatch):
    for name, options in made["options"].items():
        assert set(options) <= {option for one in main.commands[name].params for option in one.opts}
    assert {path.name for path in release.glob("scripts/*.py")} <= {path.name for path in WORKFLOW.glob("scripts/*.py")}
    rules = "".join(path.read_text() for path in [release / "Snakefile", *release.glob("rules/*.smk")])
    listed = subprocess.check_output(["snakemake", "--list"], cwd=WORKFLOW, env=variables(), text=True)
    assert set(re.findall(r"(?m)^rule (\w+):", rules)) <= set(re.findall(r"(?m)^\w+", listed))
    monkeypatch.chdir(release)
    assert {job.product for job in plan_published_figures()} == set(Path("figures").rglob("*.png"))


@pytest.mark.parametrize("scale", ["quick", "cpu", "order", "paper"])
def test_its_config_plans_the_same_files_and_its_results_stay_current(made, scale):
    whole, receipts = made["scales"][scale]
    if scale == "paper":
        # Its checkpoint_seconds and keys were in its recipes, which count wherever their folders are found.
        for receipt in receipts:
            Path(receipt).parent.mkdir(parents=True, exist_ok=True)
    plans = [
        plan_study(checked(whole), study)
        for study in ("brainrot", "telephone", "delegate", "arithmetic", "compounding")
    ]
    jobs = walk(job for plan in plans for job in [plan.metrics, *plan.figures])
    # The release lacked this figure.
    jobs = [job for job in jobs if job.product.parts[-2:] != ("brainrot", "base.png")]
    raised = {step for step, entry in read_lock().items() if entry.version > 1}
    kept = {str(job.receipt) for job in jobs if not job.name or not raised & {one.step for one in walk([job])}}
    assert (len(jobs), kept - set(receipts)) == (len(receipts), set())


def test_its_saved_replies_are_reused(release, made, tiny_model, monkeypatch):
    backend = open_backend(LocalModel(backend="local", source="toy"), tiny_model)
    monkeypatch.setattr(backend, "submit", None)
    assert [reply.text for reply in ask(backend, ["one", "two"], folder=release / "replies")] == made["replies"]


def test_its_training_state_carries_on_and_its_profile_opens(release, made, capsys):
    hparams = load_hyperparameters("quick", "reversed", 0, release / "tiny.yaml")
    assert "step 4 of 4" in train_slice(hparams, release / "by-hand", 5)
    assert "Resuming after step" in capsys.readouterr().out
    assert read_record(release / "profile.json").sections[0].measures[0].estimate == 0.5


def test_its_evidence_verifies(release):
    assert len([read_receipt(path) for path in release.glob("evidence/*/receipts/*.json")]) > 300
    for run in (release / "evidence").iterdir():
        # `llm-decay verify` checks those that this checkout still has.
        if run.name == "compounding-cpu" or hash_files(run) != hash_files(WORKFLOW / "evidence" / run.name):
            assert verify(run).passed, run.name


def test_its_claims_still_load_and_its_runs_keep_the_verdicts_that_they_were_published_with(release):
    claims = [claim for paper in load_papers(release / "config" / "claims") for claim in paper.claims]
    run = PublishedRun.open(release / "evidence" / "arithmetic-order")
    found = all_verdicts([claim for claim in claims if claim.id == "order-tens-first-everywhere"], [run])
    assert (len(claims) > 100, found["published_verdict"].item()) == (True, "reversed")
