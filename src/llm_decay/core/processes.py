"""Stops what we start when its owner is gone, even by kill -9. Needs only the standard library."""

import os
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

OWNER = "LLM_DECAY_OWNER"
# Runs its arguments, and kills its whole process group when they end or its input is closed.
_GUARD = 'exec 3<&0; (read -r _ <&3; kill -9 0) & "$@" < /dev/null 3<&-; echo "It ended with status $?."; kill -9 0'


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


@contextmanager
def in_background(command: list[str], variables: Mapping[str, str], log: IO[bytes]) -> Iterator[subprocess.Popen]:
    """Runs a program that is not ours. It and its workers end with this block, or with this process."""
    guarded = ["sh", "-c", _GUARD, "sh", *command]
    with subprocess.Popen(
        guarded, stdin=subprocess.PIPE, stdout=log, stderr=log, env=variables, start_new_session=True
    ) as guard:
        try:
            yield guard
        finally:
            with suppress(ProcessLookupError):
                os.killpg(guard.pid, signal.SIGKILL)
