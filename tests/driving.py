"""Short ways to put prompts through a back end, and to run the project's commands."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from llm_decay.core.layout import WORKFLOW
from llm_decay.models.generation import open_backend
from llm_decay.models.interface import Request
from llm_decay.models.scheduler import Scheduler
from llm_decay.models.settings import RemoteModel, Sampling
from llm_decay.models.store import ReplyStore

GREEDY = Sampling(temperature=0, max_new_tokens=12)
WARM = Sampling(temperature=0.8, top_p=0.95, max_new_tokens=12)


def remote(url, weights=None, **settings):
    return open_backend(RemoteModel(**{"backend": "remote", "name": "stub", "base_url": url} | settings), weights)


def talk(prompt, sampling=GREEDY, steps=1):
    """A chain that feeds each reply back in, and returns the replies."""
    replies = []
    for _ in range(steps):
        request = (
            prompt
            if isinstance(prompt, Request)
            else Request.of(prompt + (replies[-1].text if replies else ""), sampling)
        )
        replies.append((yield request))
    return replies


def run(backend, chains, folder=None, seed=0, budget=None):
    """Each chain's result by name, and the usage."""
    with closing(ReplyStore(Path(folder or tempfile.mkdtemp(dir=".")))) as store:
        scheduler = Scheduler(backend, store, seed, budget)
        return dict(scheduler.run(chains.items())), scheduler.usage.facts()


def ask(backend, prompts, sampling=GREEDY, **options):
    results, _ = run(backend, {str(number): talk(prompt, sampling) for number, prompt in enumerate(prompts)}, **options)
    return [results[str(number)][0] for number in range(len(prompts))]


def variables(root=WORKFLOW, **changes):
    """The environment of a command that imports the library under `root`, with no conda or venv to build."""
    inherited = {name: value for name, value in os.environ.items() if name != "LLM_DECAY_ROUTE"}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return inherited | {"PYTHONPATH": str(root / "src"), "PATH": path, "DVC_NO_ANALYTICS": "1"} | changes


def script(name, *arguments):
    return [sys.executable, str(WORKFLOW / "scripts" / f"{name}.py"), *map(str, arguments)]


def wait_until(condition, process=None, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert process is None or process.poll() is None, "The process ended too soon."
        assert time.monotonic() < deadline, "The process made no progress."
        time.sleep(0.01)


def start(command, **options):
    return subprocess.Popen(command, env=variables(**options), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def unused_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
