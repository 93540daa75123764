"""Faults of the machine either make no difference, or get a plain message with a remedy."""

import json
import os
import resource
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from checkouts import copy_of_repository
from driving import script, variables, wait_until
from llm_decay.core.errors import UserError, explain
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.processes import _status
from llm_decay.models.interface import Reply, Status
from llm_decay.models.store import ReplyStore
from llm_decay.workflow.environments import conda_lock, share_files
from stubs import completion, endpoint


def chains(address):
    Path("starts").mkdir(exist_ok=True)
    Path("starts/starts.jsonl").write_text('{"name": "a", "text": "Hello"}\n')
    settings = {
        "name": "m",
        "model": {"backend": "remote", "name": "stub", "base_url": address},
        "sampling": {"temperature": 0, "max_new_tokens": 8},
        "arms": [{"model": "m", "instructions": {"t": "Reword."}}],
    } | {"seed": 0, "budget": {}, "repeats": 1, "generations": 40, "after_cut_off": "stop"}
    return script(
        "telephone_chains",
        "--starts=starts",
        "--out=out",
        "--keep=replies",
        "--log=log",
        f"--settings={json.dumps(settings)}",
    )


def test_a_full_disk_is_named_and_costs_one_reply():
    with endpoint(lambda *_: completion("x" * 3000, prompt_tokens=5000)) as (address, calls):
        limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))  # noqa: E731
        said = subprocess.run(chains(address), env=variables(), preexec_fn=limit, capture_output=True, text=True).stderr
        assert ("disk may be full" in said, "Traceback" in said) == (True, False)
        subprocess.run(chains(address), env=variables(), check=True)
    assert len(calls) == 41


def test_a_full_disk_is_named_whichever_library_meets_it():
    import torch

    for write in (lambda: Path("/dev/full").write_text("a"), lambda: torch.save(torch.zeros(9999), "/dev/full")):
        with pytest.raises((OSError, RuntimeError)) as raised:
            write()
        assert "The disk is full" in explain(raised.value)
    assert explain(KeyError("ours")) is None


def test_nothing_calls_an_endpoint_after_its_owner_is_killed():
    owner = "import os, subprocess, sys; from llm_decay.core.processes import as_owner\n"
    owner += "job = subprocess.Popen(sys.argv[1:], env=os.environ | as_owner()); print(job.pid, flush=True); job.wait()"
    with endpoint(lambda *_: time.sleep(0.5) or completion()) as (address, calls):
        process = subprocess.Popen(
            [sys.executable, "-c", owner, *chains(address)], env=variables(), stdout=subprocess.PIPE
        )
        job = int(process.stdout.readline())
        wait_until(lambda: calls, process)
        process.kill()
        wait_until(lambda: not _status(job))
    assert len(calls) < 40


def filled():
    with closing(ReplyStore(Path("replies"))) as store:
        for number in range(30):
            store.put(str(number), "chain", number, Reply(Status.OK, "x" * 900))
    return Path("replies/replies.sqlite")


def test_a_locked_store_is_not_called_damaged(monkeypatch):
    with closing(sqlite3.connect(filled(), isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        monkeypatch.setattr(sqlite3, "connect", lambda path, connect=sqlite3.connect, **_: connect(path, timeout=0))
        with pytest.raises(UserError, match="is locked by another process, and its replies are safe"):
            ReplyStore(Path("replies"))


def test_damage_to_any_page_or_row_of_a_store_is_named():
    whole = (path := filled()).read_bytes()
    pages = [whole[:start] + b"\xff" * 4096 + whole[start + 4096 :] for start in range(0, len(whole), 4096)]
    rows = [whole.replace(b'"ok"', b'"ko"'), whole.replace(b'{"status"', b'["status"')]
    for damaged in [*pages, *rows, whole[:-5000]]:
        path.write_bytes(damaged)
        with pytest.raises(UserError, match=r"replies\.sqlite is damaged"):
            ReplyStore(path.parent).get("7")


def test_training_needs_no_progress_bar(tiny_model, monkeypatch):
    from tqdm import tqdm

    from llm_decay.training import loop
    from llm_decay.training.examples import document
    from llm_decay.training.settings import Execution, Hyperparameters, Training

    # What TQDM_DISABLE=1 does. tqdm reads it only when it is imported.
    monkeypatch.setattr(loop, "progress", lambda *_: tqdm(disable=True))
    hparams = Hyperparameters(batch_size=1, epochs=1, max_length=8, learning_rate=1e-3, warmup_share=0)
    loop.fit_model(
        tiny_model,
        [document([5, 6, 7], 0)],
        Training(recipe=hparams, execution=Execution(), seed=0),
        Path("out"),
        Path(),
    )
    assert Path("out/model.safetensors").exists()


def test_a_home_that_cannot_be_written_makes_no_difference(tmp_path):
    (tmp_path / "home").touch()
    checkout = copy_of_repository(tmp_path / "a checkout")
    printed = checkout.run("./run", "figures/printed/delegate/gaps.png", HOME=str(tmp_path / "home"), XDG_CACHE_HOME="")
    assert "Where to look" in printed.stdout


def first_run(home):
    """./run, with a micromamba that takes a second and notices if its folder is removed meanwhile."""
    if not (tool := Path("micromamba")).exists():
        tool.write_text(
            '#!/bin/sh\nwhile [ "$1" != --prefix ]; do shift; done\necho >> builds\nmkdir -p "$2/bin"; touch "$2/$$"\n'
            'sleep 1; [ -e "$2/$$" ] && ln -sf /bin/true "$2/bin/python"\n'.replace(
                "builds", str(Path("builds").resolve())
            )
        )
        tool.chmod(0o755)
    changed = variables(LLM_DECAY_HOME=str(Path(home).absolute()), PATH=f"{Path.cwd()}{os.pathsep}{os.environ['PATH']}")
    return subprocess.Popen([WORKFLOW / "run", "-n"], env=changed, stderr=subprocess.PIPE, text=True)


def test_two_first_runs_set_up_once():
    assert [process.wait() for process in [first_run("home"), first_run("home")]] == [0, 0]
    assert Path("builds").read_text() == "\n"


@pytest.mark.parametrize(("home", "cause"), [("my work", "has a space in it"), ("micromamba/below", "cannot write to")])
def test_a_place_that_cannot_hold_the_environments_is_refused_with_a_remedy(home, cause):
    said = first_run(home).communicate()[1]
    assert (cause in said, "Set LLM_DECAY_HOME" in said) == (True, True)


def test_no_environment_is_built_while_another_run_builds_its_own(monkeypatch):
    Path("conda").write_text('#!/bin/sh\nmkdir -p "$5"\n')
    Path("conda").chmod(0o755)
    monkeypatch.setenv("LLM_DECAY_HOME", str(Path.cwd()))
    changed = variables(PATH=f"{Path.cwd()}:{os.environ['PATH']}") | {"LLM_DECAY_ROUTE": "conda"}
    with conda_lock():
        command = [sys.executable, "-m", "llm_decay.workflow.environments", "dev"]
        other = subprocess.Popen(command, env=changed, stderr=subprocess.PIPE, text=True)
        assert any("Waiting for another run" in line for line in other.stderr)
        assert not Path(".envs/conda/dev").exists()
    assert (other.wait(), Path(".envs/conda/dev/finished").exists()) == (0, True)


def test_environments_share_the_files_that_are_equal_and_no_others(monkeypatch):
    monkeypatch.setenv("LLM_DECAY_HOME", str(Path.cwd()))
    monkeypatch.setenv("LLM_DECAY_ROUTE", "venv")
    for name in ("launcher", "models"):
        (folder := Path(".envs/venv", name, "lib/python3.11/site-packages/a")).mkdir(parents=True)
        for file, text in {"same.py": "same", "other.py": name[:4], f"{name}.py": "alone"}.items():
            (folder / file).write_text(text)
    share_files(Path(".envs/venv/models").resolve())
    found = {file.name: (file.read_text(), file.stat().st_nlink) for file in folder.iterdir()}
    assert found == {"same.py": ("same", 2), "other.py": ("mode", 1), "models.py": ("alone", 1)}
