"""The workflow against a real SLURM and a real S3 server, both on loopback. `./run test -m servers` runs these."""

import getpass
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from checkouts import TOY_SCALE, Checkout, copy_of_repository
from driving import unused_port, variables, wait_until
from llm_decay.core.hashing import hash_files
from llm_decay.core.receipt import read_receipt

pytestmark = pytest.mark.servers
# The node claims to be larger than it is, and to have a GPU, so that the profile's own requests can be met.
SLURM = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={controller}
SlurmdPort={node}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
GresTypes=gpu
SlurmdParameters=config_overrides
MinJobAge=43200
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=32000 Gres=gpu:1
PartitionName=main Nodes=ALL Default=YES
"""


@contextmanager
def running(*command, **options):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed: see docs/clusters.md")
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def checkout(tmp_path):
    made = copy_of_repository(tmp_path / "checkout")
    made.configure("scales/quick.yaml", TOY_SCALE)
    return made


@pytest.fixture
def slurm(monkeypatch):
    with ExitStack() as stack:
        # A socket's path must be short.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        names = {"host": socket.gethostname().partition(".")[0], "user": getpass.getuser(), "folder": folder}
        (folder / "slurm.conf").write_text(SLURM.format(controller=unused_port(), node=unused_port(), **names))
        (folder / "gres.conf").write_text("Name=gpu File=/dev/null\n")
        (folder / "key").write_bytes(os.urandom(128))
        (folder / "key").chmod(0o600)
        # The executor drops SLURM_CONF before it calls srun.
        (folder / "srun").write_text(f'#!/bin/sh\nSLURM_CONF={folder}/slurm.conf exec {shutil.which("srun")} "$@"\n')
        (folder / "srun").chmod(0o755)
        monkeypatch.setenv("SLURM_CONF", str(folder / "slurm.conf"))
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
        files = [f"--{name}-file={folder}/{name}" for name in ("key", "pid", "seed")]
        munge = stack.enter_context(running("munged", "-F", "--force", f"--socket={folder}/munge.socket", *files))
        wait_until((folder / "munge.socket").exists, munge)
        stack.enter_context(running("slurmctld", "-D"))
        node = stack.enter_context(running("slurmd", "-D"))
        wait_until(lambda: ask("sinfo", "-ho", "%t") == "idle", node)
        yield
        ask("scancel", "--partition=main")


def ask(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def test_a_study_runs_on_slurm_and_training_carries_on_after_its_job_is_requeued(checkout, slurm):
    longer = {"training": {"steps": 3000}, "evaluation": {"every": 500}, "checkpoint_seconds": 1}
    checkout.configure("scales/quick.yaml", {"arithmetic": {"arms": {"reversed": longer}}})
    # This cluster keeps no accounts.
    options = ["--slurm-status-command=squeue", "--slurm-no-account", "--slurm-init-seconds-before-status-checks=2"]
    command = ["./run", "slurm", "results/quick/metrics/arithmetic/metrics.json", "--cores=1", *options]
    with running("sh", *command, cwd=checkout.root, env=variables(checkout.root)) as run:
        wait_until(lambda: any(checkout.root.glob(".cache/work/arithmetic_train-*/resume/state.pt")), run, 600)
        job = ask("squeue", "-ho", "%i", "--states=running")
        described = ask("scontrol", "show", "job", job)
        # This is what pre-emption does. The update spares the test SLURM's wait of two minutes.
        ask("scontrol", "requeue", job)
        wait_until(lambda: ask("squeue", "-hj", job, "-o", "%t") == "PD", run)
        ask("scontrol", "update", f"JobId={job}", "StartTime=now")
        assert run.wait(900) == 0
    assert all(wish in described for wish in ("gres:gpu:1", "MinMemoryNode=32000M", "TimeLimit=1-00:00:00"))
    assert "Restarts=1" in ask("scontrol", "show", "job", job)
    (trained,) = checkout.root.glob("results/quick/arithmetic/train/*/receipt.json")
    before, after = (stretch["steps"] for stretch in read_receipt(trained).facts["stretches"])
    assert (before > 0, before + after) == (True, 3000)
    assert set(checkout.planned("arithmetic")) == {"plot"}


def test_dvc_pushes_to_s3_and_a_clone_pulls_from_it(checkout, tmp_path, monkeypatch):
    port = unused_port()
    (tmp_path / "s3" / "bucket").mkdir(parents=True)
    for name, value in {"ACCESS_KEY_ID": "key", "SECRET_ACCESS_KEY": "secret", "EC2_METADATA_DISABLED": "true"}.items():
        monkeypatch.setenv(f"AWS_{name}", value)
    with running("rclone", "serve", "s3", "s3", f"--addr=127.0.0.1:{port}", "--auth-key=key,secret"):
        checkout.run("./run", "arithmetic")
        checkout.run("dvc", "remote", "add", "--default", "store", "s3://bucket/llm-decay")
        checkout.run("dvc", "remote", "modify", "store", "endpointurl", f"http://127.0.0.1:{port}")
        checkout.run("dvc", "push")
        checkout.commit()
        checkout.run("git", "clone", "-q", ".", str(tmp_path / "clone"))
        clone = Checkout(tmp_path / "clone", checkout.data)
        clone.run("dvc", "pull")
    pushed, pulled = (hash_files(one.root / "results/quick/arithmetic") for one in (checkout, clone))
    assert pushed == pulled != {}
    assert set(clone.planned("arithmetic")) == {"plot"}
