"""A forked job behaves as if Python had been started for it."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from driving import variables, wait_until
from llm_decay.core.processes import OWNER, _name, _status
from llm_decay.workflow import forkserver


@pytest.fixture
def owner():
    with subprocess.Popen(["sleep", "600"]) as process:
        yield process
        process.kill()


@pytest.fixture
def start(owner):
    Path("slow.py").write_text("import os; open('imports', 'a').write(f'{os.getpid()}\\n'); SEEN = os.environ.get('X')")
    name = _name(owner.pid)

    def start(code, *arguments, modules="slow", **changes):
        (script := Path(f"job{len(list(Path().glob('job*')))}.py")).write_text(f"import os, sys, time, slow\n{code}")
        command = [sys.executable, "-m", forkserver.__name__, modules, script, *arguments]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen(command, env=variables(**{OWNER: name} | changes), text=True, **pipes)

    return start


def importers():
    return Path("imports").read_text().split()


def test_jobs_share_one_import_and_nothing_else(start):
    code = "print(sys.argv[1:], input(), hasattr(slow, 'mark')); slow.mark = 1; sys.exit(sys.argv[1])"
    assert start(code, "a\nb", "é").communicate("first") == ("['a\\nb', 'é'] first False\n", "a\nb\n")
    assert start(code, "c").communicate("second") == ("['c'] second False\n", "c\n")
    assert len(importers()) == 1


@pytest.mark.parametrize(
    ("code", "status"), [("", 0), ("sys.exit(3)", 3), ("1 / 0", 1), ("os.kill(os.getpid(), 9)", 137)]
)
def test_the_exit_status_is_the_scripts(start, code, status):
    job = start(code)
    job.communicate()
    assert job.returncode == status


def test_a_library_is_imported_with_the_jobs_own_variables(start):
    assert [start("print(slow.SEEN)", X=value).communicate()[0] for value in "121"] == ["1\n", "2\n", "1\n"]
    assert len(importers()) == 2


def test_jobs_run_side_by_side(start):
    code = "open(sys.argv[1], 'w')\nwhile not os.path.exists(sys.argv[2]): time.sleep(0.01)"
    assert [job.wait(60) for job in [start(code, "a", "b"), start(code, "b", "a")]] == [0, 0]


def test_killing_a_job_kills_its_script(start):
    job = start("print(os.getpid(), flush=True); time.sleep(600)")
    script = int(job.stdout.readline())
    assert script != job.pid
    job.send_signal(signal.SIGKILL)
    wait_until(lambda: not _status(script))


def test_a_finished_jobs_number_is_sent_no_signal(start):
    Path("slow.py").write_text(
        "import os, time\n"
        "kill, leave = os.kill, os._exit\n"
        "os.kill = lambda pid, how: kill(pid, how) if os.path.exists(f'/proc/{pid}') else print('gone', flush=True)\n"
        "os._exit = lambda status: (time.sleep(0.5), leave(status))"
    )
    assert start("print('done')").communicate() == ("done\n", "")


def test_the_server_ends_with_the_run_and_lets_a_job_finish(start, owner):
    job = start("print(flush=True); print(input())")
    job.stdout.readline()
    owner.kill()
    wait_until(lambda: not _status(importers()[0]))
    assert (job.communicate("finished")[0], job.returncode) == ("finished\n", 0)


@pytest.mark.parametrize("changes", [{"modules": "missing"}, {OWNER: ""}])
def test_without_a_server_the_job_runs_once_in_its_own_process(start, changes):
    job = start("print(os.getpid())", **changes)
    assert job.communicate() == (f"{job.pid}\n", "")


def test_another_user_is_told_apart(monkeypatch):
    ours, theirs = socket.socketpair()
    with ours, theirs:
        assert forkserver._is_this_user(ours)
        monkeypatch.setattr(os, "getuid", lambda: os.geteuid() + 1)
        assert not forkserver._is_this_user(ours)


def test_torch_computes_on_several_threads_after_the_fork(start):
    code = "import torch; print(torch.get_num_threads(), (torch.ones(600, 600) @ torch.ones(600, 600)).mean().item())"
    threads = min(2, len(os.sched_getaffinity(0)))
    job = start(code, modules="torch", OMP_NUM_THREADS=str(threads))
    assert job.communicate(timeout=120)[0] == f"{threads} 600.0\n"
