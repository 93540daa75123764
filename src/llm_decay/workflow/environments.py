"""Builds the environments in envs/. Needs only the standard library.

    python -m llm_decay.workflow.environments NAME [COMMAND...]

makes sure that the environment NAME exists, then runs COMMAND in it.
"""

import fcntl
import filecmp
import hashlib
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, NoReturn

from llm_decay.core.errors import UserError, explain
from llm_decay.core.layout import INSTALLED, WORKFLOW
from llm_decay.core.pins import pinned_versions, specification
from llm_decay.workflow.gpus import visible_gpus

# `./run` sets this to "conda" or "venv".
ROUTE = "LLM_DECAY_ROUTE"
HOME = "LLM_DECAY_HOME"
# `./run` sets this to its own Python, which has all that the environment `analysis` has, and takes its place.
LAUNCHER = "LLM_DECAY_LAUNCHER"
# "1" or "0", where the machine that plans is not the one that computes.
USE_GPUS = "LLM_DECAY_GPUS"
# pip's default build of torch for Linux brings several GB of CUDA libraries. PyTorch publishes the other here.
TORCH_CPU_BUILDS = "https://download.pytorch.org/whl/cpu"


def home() -> Path:
    """The folder for environments and profiles: the checkout or, for an installed package, one in the user's cache."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get(HOME) or (cache / "llm-decay" if INSTALLED else WORKFLOW)).absolute()


def uses_gpus() -> bool:
    return os.environ[USE_GPUS] != "0" if os.environ.get(USE_GPUS) else bool(visible_gpus())


def model_environment(name: str = "models") -> str:
    return f"{name}-gpu" if uses_gpus() else name


def prefix_of(name: str) -> Path:
    return home() / ".envs" / os.environ.get(ROUTE, "venv") / name


def ensure(name: str) -> Path:
    """Build the environment unless it is there already and matches its specification. Returns its folder."""
    route, prefix = os.environ.get(ROUTE, "venv"), prefix_of(name)
    prefix.parent.mkdir(parents=True, exist_ok=True)
    # Scripts in an environment hold its path, so a checkout that has moved needs new ones.
    wanted = hashlib.sha256(specification(name).read_bytes() + bytes(prefix.resolve())).hexdigest()
    stamp = prefix / "finished"
    with prefix.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not stamp.exists() or stamp.read_text() != wanted:
            print(f"Setting up {prefix} from envs/{name}.yaml (once).", file=sys.stderr)
            _build(name, route, prefix)
            share_files(prefix)
            stamp.write_text(wanted)
    return prefix


def share_files(prefix: Path) -> None:
    """pip gives each environment its own SciPy, pandas and so on. Files that the launcher has too become hard links."""
    launcher = prefix_of("launcher")
    if prefix != launcher and not (prefix / "shared").exists():
        for file in prefix.glob("lib/python3.??/site-packages/**/*"):
            twin = launcher / file.relative_to(prefix)
            # There is no twin, or it is on another disk.
            with suppress(OSError):
                if file.suffix != ".pyc" and file.lstat().st_nlink == 1 and filecmp.cmp(file, twin, shallow=False):
                    (link := file.with_name(".link")).hardlink_to(twin)
                    link.replace(file)
        (prefix / "shared").touch()


def conda_lock() -> IO[str]:
    """Close it when done. Two condas at once spoil the packages that they share."""
    (home() / ".envs").mkdir(parents=True, exist_ok=True)
    lock = (home() / ".envs" / "conda-packages.lock").open("w")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        print("Waiting for another run to finish setting up.", file=sys.stderr)
        fcntl.flock(lock, fcntl.LOCK_EX)
    return lock


def _build(name: str, route: str, prefix: Path) -> None:
    if route == "conda" and name == "launcher":
        # `./run` has just made the conda part, which this process runs in.
        _install_pins(name, prefix)
        return
    shutil.rmtree(prefix, ignore_errors=True)
    if not pinned_versions(name):
        _install_programs(name, prefix)
    elif route == "conda":
        with conda_lock():
            _call(name, "conda", "env", "create", "--quiet", "--prefix", prefix, "--file", specification(name))
    else:
        _call(name, sys.executable, "-m", "venv", prefix)
        _install_pins(name, prefix)


def any_conda() -> str | None:
    return shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")


def _install_programs(name: str, prefix: Path) -> None:
    """pip has none of them, so either route needs conda-forge."""
    if not (conda := any_conda()):
        raise UserError(
            f"envs/{name}.yaml needs conda, mamba or micromamba on PATH. "
            "Install one, or name your own build of the server in the model's `program`."
        )
    packages = re.findall(r"^  - (\S+=\S+)$", specification(name).read_text(encoding="utf-8"), flags=re.MULTILINE)
    channel = ["--override-channels", "--channel", "conda-forge"]
    with conda_lock():
        _call(name, conda, "create", "--yes", "--quiet", "--prefix", prefix, *channel, *packages)


def _install_pins(name: str, prefix: Path) -> None:
    pins = pinned_versions(name)
    install = [str(prefix / "bin" / "python"), "-m", "pip", "install", "--quiet", "--no-deps"]
    _call(name, *install, f"pip=={pins.pop('pip')}")
    if "torch" in pins and not name.endswith("-gpu") and sys.platform == "linux":
        build = f"torch=={pins.pop('torch')}+cpu"
        # A mirror that pip is set up to use may have this build. If not, ask its makers.
        if subprocess.run([*install, build], capture_output=True, check=False).returncode:
            _call(name, *install, build, "--index-url", TORCH_CPU_BUILDS)
    _call(name, *install, *(f"{package}=={version}" for package, version in pins.items()))


def _call(name: str, *command: str | Path) -> None:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if done.returncode:
        raise UserError(
            f"{done.stdout[-3000:]}\nCould not build the environment in envs/{name}.yaml, for the reason above. "
            "Check the network and the free disk space, then run the same command again."
        )


def activated(prefix: Path) -> dict[str, str]:
    """The variables of a process that runs in the environment and imports this checkout's library."""
    return {
        **os.environ,
        "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(WORKFLOW / "src"),
        "PYTHONNOUSERSITE": "1",
    }


def run_in(name: str, command: list[str]) -> NoReturn:
    try:
        variables = activated(ensure(name))
        if command:
            os.execvpe(command[0], command, variables)
    except (UserError, OSError) as error:
        sys.exit(f"Error: {explain(error) or error}")
    sys.exit(0)


if __name__ == "__main__":
    run_in(sys.argv[1], sys.argv[2:])
