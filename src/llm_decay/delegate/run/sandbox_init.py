"""Process 1 of the sandbox: lays out the workspace, runs the code, watches it, and prints what came of it.

It runs from its source text, with the standard library alone. The code that it starts cannot signal it.
"""

import contextlib
import ctypes
import json
import os
import resource
import select
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

WORKSPACE = Path("/sandbox/workspace")
_PROCESSES = 16
_SET_DUMPABLE = 4


def _fault(job: dict[str, Any], deadline: float) -> str:
    pages = []
    for usage in Path("/proc").glob("[0-9]*/statm"):
        with contextlib.suppress(OSError, IndexError):
            pages.append(int(usage.read_text().split()[1]))
    if len(pages) > _PROCESSES:
        return f"it started more than {_PROCESSES} processes"
    if sum(pages) * resource.getpagesize() > job["memory_mb"] * 2**20:
        return f"it used more than {job['memory_mb']} MB"
    return f"it ran for more than {job['seconds']:g} seconds" if time.monotonic() > deadline else ""


def _run(job: dict[str, Any]) -> tuple[str, str]:
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (job["memory_mb"] * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    child = subprocess.Popen(
        [sys.executable, "-B", "-u", "-X", "utf8", "-"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=WORKSPACE if job["inside"] else WORKSPACE.parent,
        preexec_fn=limit,
    )
    assert child.stdin
    assert child.stdout
    with contextlib.suppress(BrokenPipeError), child.stdin:
        child.stdin.write(job["code"].encode(errors="replace"))
    output, deadline = b"", time.monotonic() + job["seconds"]
    while not (fault := _fault(job, deadline)):
        ended = child.poll() is not None
        ready = select.select([child.stdout], [], [], 0.02)[0]
        chunk = os.read(child.stdout.fileno(), 2**16) if ready else b""
        output = (output + chunk)[: 4 * job["output_characters"] + 1]
        if ended and not chunk:
            break
        time.sleep(0.02 if ready and not chunk else 0)
    with contextlib.suppress(ProcessLookupError):
        os.kill(-1, signal.SIGKILL)
    return output.decode(errors="replace"), fault


def main() -> None:
    # Anywhere else, the kill above would reach every process of the user.
    assert os.getpid() == 1
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Keeps the code out of this process's memory and open files.
    ctypes.CDLL(None).prctl(_SET_DUMPABLE, 0, 0, 0, 0)
    job = json.load(sys.stdin)
    for name, text in job["files"].items():
        # A name can clash with a folder's.
        with contextlib.suppress(OSError):
            (WORKSPACE / name).parent.mkdir(parents=True, exist_ok=True)
            (WORKSPACE / name).write_bytes(text.encode(errors="replace"))
    output, fault = _run(job)
    files, room = {}, job["workspace_bytes"]
    for path in sorted(WORKSPACE.rglob("*")):
        with contextlib.suppress(OSError):
            if path.is_file() and not path.is_symlink() and (room := room - path.stat().st_size - 100) >= 0:
                files[str(path.relative_to(WORKSPACE))] = path.read_bytes().decode(errors="replace")
    json.dump({"output": output, "fault": fault, "files": files}, sys.stdout)


if __name__ == "__main__":
    main()
