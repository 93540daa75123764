"""What the workflow does before any job runs."""

import json
import os
import re
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml

from checkouts import copy_of_repository
from driving import unused_port, variables, wait_until
from llm_decay.core.code import code_of
from llm_decay.core.errors import UserError
from llm_decay.core.jobs import walk
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.pins import pinned_versions
from llm_decay.core.settings import read_yaml
from llm_decay.studies import PAPERS
from llm_decay.workflow import environments, gpus, launch
from llm_decay.workflow.config import Config, load_config
from llm_decay.workflow.pipelines import pipeline_files
from llm_decay.workflow.plan import plan_study
from llm_decay.workflow.threads import share_cores


@pytest.fixture
def checkout(tmp_path):
    return copy_of_repository(tmp_path / "checkout")


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"telephone": {"generatoins": 3}}, "telephone.generatoins: unknown key"),
        ({"sacle": "cpu"}, "sacle: unknown key"),
        ({"telephone": {"generations": "many"}}, "telephone.generations: .*integer.*'many'"),
        ({"telephone": {"generations": True}}, "telephone.generations: expected a number"),
        ({"telephone": {"generations": 0}}, "telephone.generations: .*greater than 0"),
        ({"brainrot": {"seeds": [1, 1]}}, "brainrot.seeds: each value may appear only once"),
        ({"brainrot": {"scoring": {"batch_size": "auto"}}}, "scoring.batch_size: .*integer"),
        ({"scale": "huge"}, "no scale 'huge'. Use cpu, gpu, images, large, open, order, paper, profile, quick"),
        ({"delegate": {"models": ["gpt-9"]}}, "delegate.models: 'gpt-9' is not defined. Add it to config/models.yaml"),
        ({"brainrot": {"corpus": "mine"}}, "'mine' is not defined. Add it to config/sources.yaml"),
        ({"brainrot": {"models": ["gpt-4o"]}}, "'gpt-4o' is remote"),
        ({"sources": {"toxic-bert": {"hub": "a/b", "revision": "main"}}}, "toxic-bert.hub.revision"),
        ({"arithmetic": {"model": {"block_size": 0}}}, "block_size must be at least 1"),
        (
            {"delegate": {"conditions": {"tool": None}}},
            "conditions.tool is null, but no scale has such an entry.*tools",
        ),
        ({"brainrot": {"benchmarks": {"held-out": "null"}}}, "benchmarks.held-out is null.*held_out"),
        ({"arithmetic": {"gsm": {"changes": {"smolm2": {}}}}}, "gsm.changes: 'smolm2' is not defined"),
        ({"telephone": {"tasks": ["translate"]}}, "'translate' has no entry under instructions"),
    ],
)
def test_a_bad_config_names_the_key(overrides, message):
    with pytest.raises(UserError, match=message):
        load_config(overrides)


def test_a_change_to_a_misspelt_entry_gets_a_warning_and_a_new_entry_none(capsys):
    load_config(
        {"arithmetic": {"arms": {"mine": {}, "reversed": {}}}, "telephone": {"instructions": {"shorten": "Cut."}}}
    )
    assert capsys.readouterr().err == ""
    load_config({"arithmetic": {"arms": {"revresed": {}}}, "telephone": {"instructions": {"rephase": "Reword."}}})
    assert sorted(re.findall(r"you meant '(\w+)'", capsys.readouterr().err)) == ["rephrase", "reversed"]


def test_a_key_given_twice_is_an_error():
    Path("twice.yaml").write_text("a: 1\nb: 2\na: 3\n")
    with pytest.raises(UserError, match=r"(?s)'a' is set twice.*line 3"):
        read_yaml(Path("twice.yaml"))


def recipes(overrides, study="arithmetic"):
    return plan_study(load_config(overrides), study).rows.recipe


def test_a_recipe_follows_the_value_and_not_its_spelling():
    written = [
        recipes({"arithmetic": {"training": {"learning_rate": rate}}}) for rate in (0.002, "2e-3", "0.0020", 0.001)
    ]
    assert written[0] == written[1] == written[2] != written[3]


def test_a_recipe_follows_what_a_users_file_holds_and_not_where_it_lies(tmp_path):
    def starts(name, text):
        (tmp_path / name).write_text(f"text\n{text}\n")
        planned = plan_study(load_config({"sources": {"embedded-texts": {"path": str(tmp_path / name)}}}), "telephone")
        return [job.recipe for job in planned.rows.upstream()]

    assert starts("a.csv", "one") == starts("b.csv", "one") != starts("a.csv", "two")


def test_no_model_step_reaches_an_analysis_or_a_plot_and_each_has_its_packages():
    rules = "".join(path.read_text() for path in (WORKFLOW / "rules").glob("*.smk"))
    steps = {
        step: kind for kind, step in re.findall(r"use rule (\w+)_step as (\w+)", rules) if not step.endswith("_step")
    }
    assert set(steps) == {path.stem for path in WORKFLOW.glob("scripts/*.py") if "run_script(" in path.read_text()}
    for step, kind in steps.items():
        code = code_of(step)
        assert step in (WORKFLOW / "docs" / "architecture.md").read_text()
        if step != "run_benchmarks":
            own = {"light": "analysis", "bayes": "bayes"}.get(kind, "models")
            pins = pinned_versions("images" if step == "delegate_images" else own)
            assert {name for name in code if "/" not in name} <= set(pins), step
        if step.startswith(PAPERS) and step not in ("telephone_release", "telephone_bayes"):
            assert not [name for name in code if re.search("analyse/|plotting|figures|stats/|studies", name)], step
    assert pinned_versions("analysis").items() <= pinned_versions("launcher").items()
    assert code_of("telephone_score")["textstat"] == "0.7.4"


def test_the_generated_files_are_current():
    assert json.loads((WORKFLOW / "config" / "schema.json").read_text()) == Config.model_json_schema()
    assert [path for path, text in pipeline_files().items() if path.read_text() != text] == []


@pytest.mark.parametrize("option", ["--dag", "--rulegraph", "--filegraph", "--summary"])
def test_snakemakes_own_views_work_in_a_fresh_clone(checkout, option):
    assert "telephone" in checkout.run("snakemake", option).stdout


def test_a_fresh_clones_report_has_the_published_figures(checkout):
    checkout.run("snakemake", "--report", "report.zip")
    with zipfile.ZipFile(checkout.root / "report.zip") as report:
        assert sum(name.endswith(".png") for name in report.namelist()) == len(
            list(checkout.root.glob("figures/**/*.png"))
        )


def threads(cores, *studies, **overrides):
    config = load_config(overrides)
    due = walk(plan_study(config, study).rows for study in studies)
    shares = share_cores(due, cores, config)
    return {shares[job.receipt] for job in due if job.step in ("brainrot_pretrain", "delegate_relays")}


def test_model_jobs_share_the_cores_as_far_as_memory_allows(monkeypatch):
    monkeypatch.setattr("llm_decay.workflow.threads.usable_gigabytes", lambda: 19)
    assert threads(2, "brainrot", "delegate") == {1}
    assert threads(8, "delegate", delegate={"conditions": {"tools": None, "generated": None}}) == {8}
    monkeypatch.setattr("llm_decay.workflow.threads.usable_gigabytes", lambda: 6)
    assert threads(2, "brainrot", "delegate") == {2}


def test_without_a_gpu_no_job_asks_for_one(checkout):
    printed = checkout.run("snakemake", "--cores=2", "--dry-run", "arithmetic").stdout
    assert ("gpu=0" in printed, "gpu=1" in printed) == (True, False)


def test_environments_are_exact_agree_and_keep_torch_and_cuda_apart():
    pins = {path.stem: pinned_versions(path.stem) for path in (WORKFLOW / "envs").glob("*.yaml")}
    for name, versions in pins.items():
        *from_conda, from_pip = yaml.safe_load(environments.specification(name).read_text())["dependencies"]
        assert all(re.fullmatch(r"[\w.-]+==?\d[\w.]*(=cpu\*)?", entry) for entry in [*from_conda, *from_pip["pip"]])
        assert all(pins["dev"].get(package, version) == version for package, version in versions.items())
        assert ("pymc" in versions) == (name == "bayes")
        assert ("torch" in versions) == (name.removesuffix("-gpu") in ("dev", "models", "images", "profile"))
        assert ("diffusers" in versions) == (name in ("dev", "images", "images-gpu"))
        assert any(package.startswith("nvidia") for package in versions) == name.endswith("-gpu")


@pytest.fixture
def two_gpus(tmp_path, monkeypatch):
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho 'GPU 0: Toy (UUID: a)'\necho 'GPU 1: Toy (UUID: b)'\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0,1")
    monkeypatch.delenv("SLURM_JOB_ID", raising=False)


def test_a_visible_gpu_chooses_the_cuda_environment(two_gpus, monkeypatch):
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES")
    monkeypatch.chdir(WORKFLOW)
    monkeypatch.setenv(environments.ROUTE, "conda")
    assert environments.model_environment() == "models-gpu"
    assert launch.snakemake_command(["-n"]) == [
        "snakemake",
        "--resources",
        "gpu=2",
        "--cores",
        "all",
        "--use-conda",
        "-n",
    ]
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert environments.model_environment() == "models"
    assert launch.snakemake_command([]) == ["snakemake", "--cores", "all", "--use-conda"]


def test_a_job_gets_a_gpu_that_no_other_holds(two_gpus):
    Path("job.py").write_text("import os, sys; print(os.environ['CUDA_VISIBLE_DEVICES'], sys.argv)")
    command = [sys.executable, "-m", "llm_decay.workflow.gpus", "1", "job.py", "--out=x"]
    with gpus.reserved(1) as held:
        assert held == ["0"]
        assert subprocess.check_output(command, env=variables(), text=True) == "1 ['job.py', '--out=x']\n"
    with gpus.reserved(8) as held:
        assert held == ["0", "1"]


def test_the_paper_scale_plans_the_papers_models(checkout):
    planned = checkout.planned("--config", "scale=paper")
    steps = ["brainrot_pretrain", "brainrot_tune", "telephone_chains", "delegate_relays", "arithmetic_train"]
    assert [planned[step] for step in steps] == [4 * 10 + 4 + 6 + 3, 4 * 11 + 4 + 6 + 8, 6 + 2, 19 + 5 * 4 + 6, 22]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("telephone={generations: many}", "telephone.generations"),
        ("sources={embedded-texts: {path: nowhere.csv}}", "nowhere.csv does not exist"),
    ],
)
def test_bad_input_gets_one_message_and_no_job(checkout, setting, message):
    stopped = checkout.run("./run", "--config", setting, check=False)
    assert stopped.returncode == 1
    assert (stopped.stdout.count("Error"), message in stopped.stdout, "Traceback" in stopped.stdout) == (1, True, False)
    assert not (checkout.root / "results").exists()


def test_an_unreachable_hub_stops_the_run_before_any_other_job(checkout):
    stopped = checkout.run("snakemake", "--cores=1", check=False, HF_ENDPOINT=f"http://127.0.0.1:{unused_port()}")
    assert stopped.returncode != 0
    assert re.search(r"Could not fetch the source .*\n.*set LLM_DECAY_DATA to a folder", stopped.stdout)
    assert not list(checkout.root.glob("r*s/**/receipt.json"))


def test_after_kill_9_the_same_command_carries_on(checkout):
    command = [
        "snakemake",
        "--cores=1",
        "--until",
        "arithmetic_examples",
        "--config",
        "arithmetic={use: [reversed], data: {train: 500000}}",
    ]
    process = subprocess.Popen(
        command, cwd=checkout.root, env=variables(checkout.root), stderr=subprocess.DEVNULL, start_new_session=True
    )
    wait_until(lambda: any(checkout.root.glob(".cache/work/*/out")), process)
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    assert not list(checkout.root.glob("results/**/*.*"))
    checkout.run(*command)
    assert len(list(checkout.root.glob("results/quick/arithmetic/examples/*/*"))) == 2


def test_a_published_figure_is_redrawn_to_the_same_bytes_from_evidence_alone(checkout):
    figure = checkout.root / "figures/printed/delegate/gaps.png"
    assert set(checkout.planned("figures", "audit")) == {"plot", "audit"}
    figure.unlink()
    (checkout.root / "matplotlibrc").write_text("font.size: 30\nlines.linewidth: 9\n")
    checkout.run("./run", "figures/printed/delegate/gaps.png")
    assert checkout.run("git", "status", "--porcelain").stdout == "?? matplotlibrc\n"


def test_null_on_the_command_line_leaves_an_entry_out():
    config = load_config({"delegate": {"conditions": {"tools": "null"}}, "brainrot": {"benchmarks": {"open": "null"}}})
    assert ("tools" in config.delegate.all_conditions(), "open" in config.brainrot.tasks()) == (False, False)
