"""A step's log: a copy of what it prints, without this machine's paths or any key."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO

# The workflow names a file here, and shows the messages in it as its last words.
FAILURES = "LLM_DECAY_FAILURES"
# Where this is set, what libraries say on the standard error goes to the log alone.
QUIET = "LLM_DECAY_QUIET"


def without_keys(text: str) -> str:
    for name, value in os.environ.items():
        if re.search("KEY|TOKEN|SECRET|PASSWORD", name) and len(value) >= 8:
            text = text.replace(value, f"<{name}>")
    return text


def _without_local_paths(text: str) -> str:
    for folder, short in [
        (sys.prefix, "<env>/"),
        (sys.base_prefix, "<env>/"),
        (Path.cwd(), ""),
        (Path.home(), "~/"),
    ]:
        text = text.replace(f"{folder}/", short)
    return text


class _Tee:
    def __init__(self, terminal: TextIO, log: TextIO, is_shown: bool = True) -> None:
        self._terminal, self._log, self._is_shown = terminal, log, is_shown

    def write(self, text: str) -> int:
        text = without_keys(text)
        # The log may be closed by now, or its disk full.
        with suppress(ValueError, OSError):
            self._log.write(_without_local_paths(text))
        return self._terminal.write(text) if self._is_shown else len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._terminal, name)


@contextmanager
def logging_to(path: Path | None) -> Iterator[None]:
    if path is None:
        yield
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    log = path.open("w", encoding="utf-8", buffering=1)
    out: Any = _Tee(sys.stdout, log)
    errors: Any = _Tee(sys.stderr, log, QUIET not in os.environ)
    try:
        with redirect_stdout(out), redirect_stderr(errors):
            yield
    finally:
        with suppress(OSError):
            log.close()


def record_failure(message: str) -> None:
    print(f"Error: {message}", file=sys.stderr)
    if FAILURES in os.environ:
        with suppress(OSError), Path(os.environ[FAILURES]).open("a", encoding="utf-8") as file:
            file.write(f"Error: {without_keys(message)}\n\0")
