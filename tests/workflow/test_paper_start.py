"""What the paper scale meets at its start, through Snakemake itself and with nothing fetched."""

import json
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet
import pytest

from driving import variables
from llm_decay.brainrot.prepare.items import ITEMS, prepare_items
from llm_decay.brainrot.score.settings import Items
from llm_decay.core.hashing import hash_files
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.pins import pinned_versions
from llm_decay.core.records import read_written
from llm_decay.core.step import Step
from llm_decay.sources.fetch import fetch
from llm_decay.workflow import driver
from llm_decay.workflow.config import load_config
from machines import give_gpus

TEXTS = {"texts": "embedded-texts", "toxicity_model": "mine", "embedding_model": None, "bayes": None}
# Prints what the executor would submit for each job that holds GPUs, and submits nothing.
SBATCH = """
from snakemake.cli import main
from snakemake.executors.dryrun import Executor
from snakemake_executor_plugin_slurm.submit_string import get_submit_command
from snakemake_executor_plugin_slurm.utils import set_gres_string

def run_job(self, job, plan=Executor.run_job):
    if job.resources.get("gpu"):
        unset = dict.fromkeys(["run_uuid", "slurm_logfile", "comment_str", "account", "partition", "workdir"], "")
        print(job.name, get_submit_command(job, unset) + set_gres_string(job))
    plan(self, job)

Executor.run_job = run_job
main()
"""


def snakemake(model, *options, program="from snakemake.cli import main; main()", **changes):
    """The telephone study on one model. Every source is a file here, so a run that starts reaches nothing outside."""
    Path("mine").write_text("weights")
    config = {
        "scale": "paper",
        "sources": {"mine": {"path": "mine"}},
        "models": {
            "large": {"backend": "local", "source": "mine", "gpus": 4},
            "gone": {"backend": "remote", "name": "gone", "base_url_env": "UNSET", "retired": {"successor": "large"}},
        },
        "telephone": TEXTS | {"models": [model]},
    }
    Path("config.json").write_text(json.dumps(config))
    command = [sys.executable, "-c", program, "telephone", f"--snakefile={WORKFLOW / 'Snakefile'}", *options]
    return subprocess.run(
        [*command, "--configfile=config.json"], env=variables(**changes), capture_output=True, text=True
    )


def test_slurm_is_asked_for_a_jobs_gpus_on_one_node_and_one_task(tmp_path, monkeypatch):
    # The login node's driver does not count, and users replace the profile's default resources.
    give_gpus(tmp_path, monkeypatch, driver="535.104.05", cuda="12.2")
    options = [f"--workflow-profile={WORKFLOW / 'profiles' / 'slurm'}", "--default-resources=slurm_account=ours", "-n"]
    done = snakemake("large", *options, program=SBATCH, LLM_DECAY_GPUS="1")
    (words,) = (line.split() for line in done.stdout.splitlines() if line.startswith("telephone_chains sbatch"))
    assert {"--nodes=1", "--gpus=4"} <= set(words)
    assert [word for word in words if word.startswith("--ntasks")] == []


def test_an_old_driver_stops_a_run_while_it_is_planned(tmp_path, monkeypatch):
    give_gpus(tmp_path, monkeypatch, driver="570.172.08", cuda="12.8")
    done = snakemake("large", "--cores=1")
    assert "driver is 570.172.08, and torch's build for CUDA 13 needs 580" in done.stderr
    assert (done.returncode, "Job stats" in done.stderr, Path("logs").exists()) == (1, False, False)


def test_a_retired_model_stops_a_run_before_its_first_job():
    done = snakemake("gone", "--cores=1", LLM_DECAY_GPUS="0")
    assert "Error: This run would call models that are retired: gone." in done.stderr
    assert (done.returncode, Path("logs").exists()) == (1, False)


@pytest.mark.parametrize(
    ("version", "cuda", "is_too_old"),
    [("579.99", "12.9", True), ("580.65.06", "13.0", False), ("1000.1", "", False), ("535.104.05", "13.0", False)],
)
def test_which_drivers_will_do(tmp_path, monkeypatch, version, cuda, is_too_old):
    give_gpus(tmp_path, monkeypatch, driver=version, cuda=cuda)
    assert bool(driver.why_driver_is_too_old()) == is_too_old


def test_the_checks_follow_the_pins():
    assert pinned_versions("models-gpu")["nvidia-cuda-runtime"].startswith(f"{driver.CUDA}.")
    for environment in ("launcher", "analysis"):
        assert "levenshtein" in pinned_versions(environment)


def test_trait_is_read_once_though_its_repository_holds_it_twice(step, monkeypatch):
    source = load_config({}).sources["trait"]
    advice = {f"response_{end}{number}": f"{end} {number}" for end in ("high", "low") for number in (1, 2)}
    rows = [
        {"idx": idx, "personality": trait, "question": f"Question {idx}?", **advice}
        for idx, trait in enumerate(["Openness", "Machiavellianism"])
    ]
    (copy := Path("copies", source.hub)).joinpath("data").mkdir(parents=True)
    for split, part in {"test": rows, "Openness": rows[:1], "Machiavellianism": rows[1:]}.items():
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(part), copy / f"data/{split}-00000-of-00001.parquet")
    monkeypatch.setenv("LLM_DECAY_DATA", "copies")
    source = source.model_copy(update={"files": {name: hash_files(copy).get(name) for name in source.files}})
    fetch(source.locate("trait"), fetched := Step.within(Path("fetched")))
    prepare_items(fetched.out, Items(task="trait", kind="traits", count=None, seed=0), step)
    assert [item["task"] for item in read_written(step.out / ITEMS)] == ["trait_machiavellianism", "trait_openness"]
