"""Runs Python that a model or a dataset wrote, inside bubblewrap. Its workspace is in memory, and on no disk."""

import inspect
import json
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from threading import Timer

from pydantic import TypeAdapter, ValidationError

from llm_decay.core.errors import UserError
from llm_decay.delegate.prepare.names import is_safe
from llm_decay.delegate.run import sandbox_init
from llm_decay.delegate.settings import Limits
from llm_decay.documents.records import Files

WORKSPACE_BYTES = 16 * 2**20
_GRACE_SECONDS = 20


@dataclass(frozen=True)
class Outcome:
    output: str
    # Why the code was stopped, if it was.
    fault: str
    files: Files


def _command() -> list[str]:
    command = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--as-pid-1", "--cap-drop", "ALL"]
    for folder in dict.fromkeys(["/usr", "/bin", "/lib", "/lib64", sys.base_prefix, sys.prefix]):
        command += ["--ro-bind-try", folder, folder]
    command += ["--proc", "/proc", "--dev", "/dev"]
    command += ["--size", str(WORKSPACE_BYTES), "--tmpfs", str(sandbox_init.WORKSPACE)]
    for folder in ("/proc", "/dev", "/"):
        command += ["--remount-ro", folder]
    python = Path(sys.prefix, "bin", "python3")
    return [*command, "--chdir", "/", str(python), "-I", "-c", inspect.getsource(sandbox_init)]


def _exchange(code: str, files: Files, limits: Limits, inside: bool) -> bytes:
    job = {"code": code, "files": files, "inside": inside, "workspace_bytes": WORKSPACE_BYTES} | limits.model_dump()
    variables = {"PATH": "/usr/bin:/bin", "PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1"}
    with Popen(
        _command(), executable=shutil.which("bwrap"), env=variables, stdin=PIPE, stdout=PIPE, stderr=STDOUT
    ) as box:
        assert box.stdin
        assert box.stdout
        alarm = Timer(limits.seconds + _GRACE_SECONDS, box.kill)
        alarm.start()
        try:
            with suppress(BrokenPipeError), box.stdin:
                box.stdin.write(json.dumps(job).encode())
            # JSON takes up to six bytes for one.
            return box.stdout.read(7 * WORKSPACE_BYTES)
        finally:
            alarm.cancel()
            box.kill()


def run_python(code: str, files: Files, limits: Limits, inside: bool = False) -> Outcome:
    """The files lie in ./workspace/, or with `inside` in the current folder."""
    require_sandbox()
    files = {name: text for name, text in files.items() if is_safe(name)}
    try:
        outcome = TypeAdapter(Outcome).validate_python(json.loads(_exchange(code, files, limits, inside)))
    except (ValueError, ValidationError, RecursionError):
        return Outcome("", "it broke its sandbox", files)
    cut = "\n[cut off]" if len(outcome.output) > limits.output_characters else ""
    safe = {name: text for name, text in outcome.files.items() if is_safe(name)}
    return Outcome(outcome.output[: limits.output_characters] + cut, outcome.fault, safe)


@cache
def why_no_sandbox() -> str:
    """Empty where the sandbox works."""
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed"
    answer = _exchange("print(6 * 7)", {}, Limits(), False).decode(errors="replace")
    return "" if answer.startswith('{"output": "42') else f"bubblewrap does not start here ({answer.strip()[-200:]})"


def require_sandbox() -> None:
    if reason := why_no_sandbox():
        raise UserError(
            f"This step runs code that a model or a dataset wrote, and {reason}. Install bubblewrap and allow user "
            "namespaces, or set delegate.without_sandbox to skip."
        )
