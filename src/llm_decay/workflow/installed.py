"""Starts the workflow from the `llm-decay` command, in any folder. Needs only the standard library.

Steps run in environments of their own, and must find this library there without the packages that lie beside it
in site-packages. So an installed package is first copied out, in the layout of a checkout.
"""

import os
import shutil
import tempfile
from pathlib import Path

from llm_decay.core.files import replace_folder
from llm_decay.core.hashing import files_of, hash_file, hash_value
from llm_decay.core.layout import EVIDENCE, INSTALLED, PACKAGE, STORE, WORKFLOW
from llm_decay.workflow.environments import HOME, home

# The folder in which the workflow runs, if it is not the Snakefile's.
FOLDER = "LLM_DECAY_FOLDER"


def launcher(folder: Path) -> tuple[list[str], dict[str, str]]:
    """The start of a command that does in `folder` what `./run` does in a checkout, and its variables."""
    return ["bash", str(_unpacked() / "run")], os.environ | {HOME: str(home()), FOLDER: str(folder.absolute())}


def _unpacked() -> Path:
    if not INSTALLED:
        return WORKFLOW
    files = {name: file for name, file in files_of(PACKAGE).items() if "__pycache__" not in name}
    target = home() / ".envs" / "workflows" / hash_value({name: hash_file(file) for name, file in files.items()})[:12]
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            staged = shutil.copytree(WORKFLOW, Path(scratch, "workflow"))
            shutil.copytree(PACKAGE, staged / "src" / PACKAGE.name, ignore=shutil.ignore_patterns(WORKFLOW.name))
            if not target.exists():
                replace_folder(staged, target)
    return target


def copy_published_runs(folder: Path) -> None:
    """A folder without evidence or a store starts with ours. Runs that are published there join ours in its audit."""
    for name in (name for name in (STORE, EVIDENCE) if not (folder / name).exists() and (WORKFLOW / name).exists()):
        with tempfile.TemporaryDirectory(prefix=".", dir=folder) as scratch:
            replace_folder(shutil.copytree(WORKFLOW / name, Path(scratch, name)), folder / name)
