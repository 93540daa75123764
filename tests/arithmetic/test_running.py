import math
import signal
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pandas as pd
import pytest
import torch
import yaml
from safetensors.torch import load_model

from driving import start, variables, wait_until
from llm_decay.arithmetic import plan
from llm_decay.arithmetic.analyse.estimates import analyse
from llm_decay.arithmetic.prepare.datasets import draw_sets
from llm_decay.arithmetic.prepare.draw import draw_examples
from llm_decay.arithmetic.run.accepting import accept
from llm_decay.arithmetic.run.by_hand import load_hyperparameters, train_slice
from llm_decay.arithmetic.run.learner import FromNothing
from llm_decay.arithmetic.run.loop import Training
from llm_decay.arithmetic.run.pretrained import Pretrained
from llm_decay.arithmetic.run.settings import Draw, Run
from llm_decay.arithmetic.run.training import train
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_files
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.planner import Planner
from llm_decay.core.records import read_written
from llm_decay.core.step import Step
from llm_decay.core.tables import read_table, read_tables, write_tables
from llm_decay.workflow.config import load_config
from running import run
from sums import SMALL, hparams

# Everything else that the project installs is out of reach.
BARE = """
import runpy, sys
for name in "click filelock pandas pydantic safetensors scipy transformers".split():
    sys.modules[name] = None
sys.argv = sys.argv[1:]
runpy.run_path(sys.argv[0], run_name="__main__")
"""
MINE = {"arithmetic": {"use": ["plain", "rope"], "arms": {"plain": SMALL | {"checkpoint_seconds": 0}}}}


@pytest.fixture
def mine():
    Path("mine.yaml").write_text(yaml.safe_dump(MINE))
    return load_hyperparameters("gpu", "plain", None, Path("mine.yaml"))


def test_by_hand_needs_three_packages_and_survives_kill_9(mine):
    command = [sys.executable, "-c", BARE, str(WORKFLOW / "scripts/arithmetic_by_hand.py"), "plain"]
    command += ["--configfile=mine.yaml", "--out=killed"]
    process = start(command, PYTHONPATH="", CUDA_VISIBLE_DEVICES="")
    wait_until(Path("killed/plain-seed1337/state.pt").exists, process)
    process.send_signal(signal.SIGKILL)
    process.wait()
    assert 0 < torch.load("killed/plain-seed1337/state.pt")["step"] < 40
    printed = subprocess.run(
        command, env=variables(PYTHONPATH="", CUDA_VISIBLE_DEVICES=""), capture_output=True, text=True, check=True
    ).stdout
    assert ("Resuming" in printed, "step 40 of 40" in printed) == (True, True)
    train_slice(mine, Path("unbroken"), 9)
    assert len({Path(out, "plain-seed1337/arithmetic_errors.csv").read_bytes() for out in ("killed", "unbroken")}) == 1


def test_the_workflow_takes_an_unfinished_run_by_hand_and_censors_its_digits(mine, monkeypatch):
    with monkeypatch.context() as patch:
        # The slice's time is up after 25 steps.
        loop = "llm_decay.arithmetic.run.loop"
        patch.setattr(
            f"{loop}.rate_share",
            lambda step, plan: patch.setattr(f"{loop}.time.monotonic", lambda: 1e12) or 1 if step == 25 else 1,
        )
        assert "step 25 of 40" in train_slice(mine, Path("hand"), 9)
    config = load_config({"scale": "gpu", "arithmetic": MINE["arithmetic"] | {"by_hand": "hand"}})
    (job,) = plan.parts(Planner(config, "arithmetic"))
    assert job.settings.recipe == mine
    assert plan.unplanned(config)[:3] == ["the rest of plain-seed1337", "rope-seed1337", "plain-seed1338"]
    draw_examples(Draw(task=mine.task, data=mine.data), examples := Step.within(Path("examples")))
    train(examples.out, Run(recipe=mine), taken := Step.within(Path("taken")), job.inputs["state"])
    rows = read_tables(sorted(taken.out.glob("*.csv")))
    assert list(rows["arithmetic_runs"].loc[0, ["steps", "planned_steps"]]) == [20, 40]
    learner = FromNothing(mine, draw_sets(mine.task, mine.data), "cpu")
    load_model(learner.model, taken.out / "model.safetensors")
    with torch.no_grad():
        again = [row["loss"] for _, row in learner.test(20) if "loss" in row]
    assert again == pytest.approx(list(rows["arithmetic_errors"].query("step == 20").dropna()["loss"]), rel=1e-4)
    units = analyse(rows)["arithmetic_learned"].query("place == 'units'")
    assert (set(units["step"]), units["learned"].any()) == ({20}, False)


def test_a_run_by_hand_is_accepted_from_its_tables_and_receipt_and_not_once_they_differ(mine):
    train_slice(mine, Path("hand"), 9)
    folder = Path("hand", mine.name)
    (folder / "state.pt").unlink()

    def planned(**changes):
        config = load_config({"scale": "gpu", "arithmetic": MINE["arithmetic"] | {"by_hand": "hand"} | changes})
        return plan.parts(Planner(config, "arithmetic"))[0]

    def accepted(job):
        inputs = job.inputs | {"examples": job.inputs["examples"].folder}
        accept(**inputs, settings=job.settings, step=Step.within(Path("taken")))

    run(job := planned())
    assert hash_files(job.folder) == hash_files(folder)
    assert (job.step, job.recorded.facts["samples"]) == ("arithmetic_accept", 40 * mine.training.batch_size)
    with pytest.raises(UserError, match="trained with another `training`"):
        accepted(planned(training={"weight_decay": 0.5}))
    (folder / "arithmetic_errors.csv").write_text("arm\n")
    with pytest.raises(UserError, match=r"arithmetic_errors\.csv is missing, or is not what the run wrote"):
        accepted(planned())


def test_the_transcript_has_the_answers_that_the_last_test_graded(mine):
    train_slice(mine, Path("hand"), 9)
    answers = pd.DataFrame(read_written(Path("hand", mine.name, "answers.jsonl"))).query("test == 'test'")
    assert [str(sum(map(int, prompt.strip("=").split("+")))) for prompt in answers["prompt"]] == list(answers["answer"])
    assert list(answers["correct"]) == list(answers["text"] == answers["answer"])
    graded = read_table(Path("hand", mine.name, "arithmetic_errors.csv")).query("step == 40 and measure == 'units'")
    wrong = [(text if text.isdigit() else "0")[-1] != answer[-1] for text, answer in answers[["text", "answer"]].values]
    assert (sum(wrong), len(wrong)) == tuple(graded.iloc[0][["errors", "examples"]])


def test_a_pretrained_model_learns_through_its_own_tokenizer(tiny_model):
    changes = {"steps": 60, "learning_rate": 0.01, "loss_on": "answer", "batch_size": 4}
    made = hparams("pythia", data={"train": 4}, training=changes, evaluation={"every": 60, "temperature": 0})
    sums = draw_sets(made.task, made.data)["train"]
    training = Training(Pretrained(made, {"train": sums, "test": sums}, tiny_model, "cpu"), made, "", Path())
    training.run()
    assert [row["errors"] for _, row in training.rows if row["measure"] == "all"] == [4, 0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"use": ["sum"]}, "the arm 'sum' has no entry"),
        ({"training": {"step": 3}}, "arithmetic.training: step: unknown key"),
        ({"training": {"steps": True}}, "steps: expected a whole number"),
        ({"training": {"learning_rate": "nan"}}, "learning_rate must be at least"),
        ({"model": {"width": 50}}, "width must be a multiple of heads"),
        ({"arms": {"sorting": {"task": {"format": "reversed"}}}}, "arm 'sorting', format means nothing in sorting"),
        ({"arms": {"reversed": {"task": {"format": "1123"}}}}, "an order such as '2143'"),
        ({"arms": {"reversed": {"model": {"positions": "alibi"}}}}, "model.positions: expected learned or rope or t5"),
        ({"data": {"train": 9}}, "a batch of 128 needs at least as many examples"),
        ({"arms": {"pythia": {"pretrained": "pithia"}}}, "'pithia' is not defined"),
        ({"gsm": {"models": ["gpt"]}}, "'gpt' is not defined"),
        ({"use": [], "gsm": {"models": []}}, "nothing to run"),
    ],
)
def test_a_bad_config_is_refused_before_any_job(changes, message):
    with pytest.raises(UserError, match=message):
        load_config({"arithmetic": changes})


def test_numbers_from_the_command_line_are_numbers():
    typed = {"training": {"learning_rate": "1e-4", "window": "null", "compile": "false", "betas": ["0.5", "0.9"]}}
    found = load_config({"arithmetic": typed}).arithmetic.training
    assert (found.learning_rate, found.window, found.compile, found.betas) == (1e-4, None, False, (0.5, 0.9))


def test_every_kind_of_arm_ends_in_the_figures_that_were_planned():
    arms = [
        "reversed",
        "masked-thousands",
        "t5",
        "scratchpad-d",
        "multiplication",
        "comparison",
        "sorting",
        "sorting-uniform",
    ]
    brief = {"training": {"steps": 4}, "evaluation": {"every": 2, "new_tokens": 6}, "data": {"information": 99}}
    runs = [hparams(arm, **brief) for arm in arms] + [replace(hparams("reversed", **brief), arm="cell", group="order")]
    for made in runs:
        train_slice(made, Path("runs"), 9)
    names = {path.name for path in Path("runs").glob("*/*.csv")}
    rows = {name[:-4]: pd.concat(map(read_table, Path("runs").glob(f"*/{name}")), ignore_index=True) for name in names}
    reply = {"model": "m", "item": "a", "clauses": 0, "status": "failed", "outcome": "not marked", "correct": math.nan}
    write_tables(analyse(rows | {"arithmetic_answers": pd.DataFrame([reply])}), Path())
    planned = {*plan.figures(load_config({"scale": "paper"})), *plan.figures(load_config({"scale": "order"}))}
    assert len(planned) == 14
    for name in planned:
        figure = import_module(f"llm_decay.arithmetic.figures.{name}").draw(read_table(Path(f"arithmetic_{name}.csv")))
        assert any(axes.has_data() for axes in figure.axes) or name == "error_shapes"


def test_an_arm_can_take_only_the_first_seeds():
    study = {"use": ["plain", "rope"], "seeds": [7, 3, 5], "first_seeds": {"rope": 2}}
    runs = load_config({"arithmetic": study}).arithmetic.runs()
    assert [one.name for one in runs] == ["plain-seed7", "rope-seed7", "plain-seed3", "rope-seed3", "plain-seed5"]
    with pytest.raises(UserError, match="first_seeds: the arm 'rop' has no entry"):
        load_config({"arithmetic": study | {"first_seeds": {"rop": 2}}})
