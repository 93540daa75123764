"""Stops what we start when its owner is gone, even by kill -9. Needs only the standard library."""

import os
import signal
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path

OWNER = "LLM_DECAY_OWNER"


def _status(pid: int | str) -> list[str]:
    """The fields of /proc/PID/stat from the state on, or none if the process has ended."""
    with suppress(OSError):
        fields = Path("/proc", str(pid), "stat").read_text().rpartition(")")[2].split()
        return [] if fields[:1] == ["Z"] else fields
    return []


def _name(pid: int | str) -> str:
    """With its start time, as a number is given out again. A cluster's job cannot see the process that sent it."""
    return f"{socket.gethostname()}/{os.environ.get('SLURM_JOB_ID', '')} {pid} {_status(pid)[19:20]}"


def as_owner() -> dict[str, str]:
    """The variable that makes this process the owner of those that it starts."""
    return {OWNER: _name(os.getpid())}


def has_owner() -> bool:
    """Whether a process on this machine owns this one, and still runs."""
    owner = os.environ.get(OWNER, "")
    return bool(owner) and _name(owner.split()[1]) == owner


def follow_owner() -> None:
    """From now on, kill this process and all below it as soon as its owner is gone."""
    owner = os.environ.get(OWNER, "")

    def watch() -> None:
        while _name(owner.split()[1]) == owner:
            time.sleep(0.2)
        parents = {int(path.name): _status(path.name)[1:2] for path in Path("/proc").glob("[0-9]*")}
        family = [os.getpid()]
        for member in family:
            family += [pid for pid, parent in parents.items() if parent == [str(member)]]
        for member in [*family[1:], family[0]]:
            with suppress(ProcessLookupError):
                os.kill(member, signal.SIGKILL)

    if owner.split()[:1] == _name(0).split()[:1]:
        threading.Thread(target=watch, daemon=True).start()
