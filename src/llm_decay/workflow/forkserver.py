"""Imports torch and transformers once in a run, and forks each job from there. Needs only the standard library.

    python -m llm_decay.workflow.forkserver MODULE,MODULE... SCRIPT [ARGS...]

behaves as `python SCRIPT ARGS` does: it has the script's output and exit status, and killing it kills the script.
Jobs share a server only if their Python, folder and variables are the same, since libraries read those on import.
CUDA does not survive a fork, so jobs on a GPU go through gpus.py.
"""

import gc
import hashlib
import importlib
import json
import os
import runpy
import signal
import socket
import struct
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from llm_decay.core.processes import has_owner

_STREAMS = [0, 1, 2]
_STARTED = b"started\n"
# Collecting garbage at the usual rate is a sixth of the time that torch and transformers take to import.
_RARELY = 50_000


def run_here(command: list[str]) -> None:
    sys.argv = command
    gc.set_threshold(_RARELY)
    runpy.run_path(command[0], run_name="__main__")


def _is_this_user(connection: socket.socket) -> bool:
    """The address is no file, so it has no permissions to keep others out."""
    _, user, _ = struct.unpack("3i", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
    return bool(user == os.getuid())


def _address(modules: str) -> str:
    shared = json.dumps([sys.executable, os.getuid(), os.path.realpath("."), modules, sorted(os.environ.items())])
    return f"\0llm-decay-{hashlib.sha256(shared.encode()).hexdigest()}"


def _start_server(modules: str) -> None:
    """Unless one has the address already."""
    with suppress(OSError), socket.socket(socket.AF_UNIX) as listener:
        listener.bind(_address(modules))
        listener.listen()
        command = [sys.executable, "-m", __spec__.name, "--serve", modules]
        subprocess.Popen(command, stdin=listener.fileno(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def run_forked(modules: str, command: list[str]) -> int | None:
    """The exit status, negative for a signal. None if no server took the job."""
    _start_server(modules)
    with socket.socket(socket.AF_UNIX) as server, server.makefile("rb") as answers:
        try:
            server.connect(_address(modules))
            if not _is_this_user(server):
                return None
            socket.send_fds(server, [b"."], _STREAMS)
            server.sendall(json.dumps(command).encode() + b"\n")
            if answers.readline() != _STARTED:
                return None
        except OSError:
            return None
        # Ctrl-C reaches the script too, which may have something to save.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return int(answers.readline() or -signal.SIGKILL)


def _accept_until_forked() -> socket.socket:
    """Returns in a new process for each job. The server itself ends with the run."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(fileno=0) as listener:
        listener.settimeout(0.2)
        while has_owner():
            with suppress(TimeoutError):
                client, _ = listener.accept()
                if _is_this_user(client) and not os.fork():
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    # The job's standard input takes this number.
                    listener.detach()
                    return client
                client.close()
    os._exit(0)


def _supervise(worker: int, client: socket.socket) -> None:
    def kill_with_client() -> None:
        with suppress(OSError):
            client.recv(1)
        os.kill(worker, signal.SIGKILL)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    (killer := threading.Thread(target=kill_with_client)).start()
    # Once the worker is reaped, its number may be another process's. So the killer ends first.
    os.waitid(os.P_PID, worker, os.WEXITED | os.WNOWAIT)
    client.shutdown(socket.SHUT_RD)
    killer.join()
    status = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
    with suppress(OSError):
        client.sendall(f"{status}\n".encode())
    os._exit(0)


def serve(modules: str) -> None:
    gc.set_threshold(_RARELY)
    for name in modules.split(","):
        importlib.import_module(name)
    gc.freeze()
    client = _accept_until_forked()
    for number, stream in enumerate(socket.recv_fds(client, 1, len(_STREAMS))[1]):
        os.dup2(stream, number)
        os.close(stream)
    with client.makefile("rb") as request:
        command = json.loads(request.readline())
    client.sendall(_STARTED)
    if worker := os.fork():
        _supervise(worker, client)
    client.close()
    output: Any = sys.stdout
    output.reconfigure(line_buffering=True)
    run_here(command)


def main(modules: str, *command: str) -> None:
    if modules == "--serve":
        serve(*command)
    elif not has_owner() or (status := run_forked(modules, list(command))) is None:
        run_here(list(command))
    else:
        sys.exit(status if status >= 0 else 128 - status)


if __name__ == "__main__":
    main(*sys.argv[1:])
