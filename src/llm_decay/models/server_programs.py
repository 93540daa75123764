"""Finds a server's program, and holds a user's own build to the version that the recipe names."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from llm_decay.core.errors import UserError
from llm_decay.models.engines import ENGINES, INSTALLED_IN
from llm_decay.models.settings import ServerModel


def find_program(model: ServerModel) -> tuple[str, str]:
    """Its path, and what it says its version is. conda-forge's llama-server does not know its own number."""
    engine = ENGINES[model.engine]
    installed = Path(os.environ.get(INSTALLED_IN, ""), engine.environment, "bin", engine.program)
    is_ours = not model.program and INSTALLED_IN in os.environ
    wanted = str(installed) if is_ours else str(Path(model.program or engine.program).expanduser())
    if not (program := shutil.which(wanted)):
        raise UserError(f"There is no program {wanted}. Install {model.engine}, and give its server as `program`.")
    done = subprocess.run(
        [program, "--version"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )
    said = done.stdout.strip()
    if done.returncode:
        need = " vLLM needs a GPU: on a CPU, set `engine: llama.cpp`." if model.engine == "vllm" else ""
        last = said.rpartition("\n")[2][:300]
        raise UserError(f"{wanted} does not run on this machine ({last or done.returncode}).{need}")
    lines = [line.strip() for line in said.splitlines() if re.match(r"version\b|\d+\.\d+\.\S+$", line)]
    reported = lines[-1] if lines else said[-300:]
    if not is_ours and model.version not in re.findall(r"[\w.+-]+", reported):
        raise UserError(
            f"{wanted} says '{reported}', and the model's entry has `version: {model.version}`. "
            "Give its path as `program`, and its own number or commit as `version`."
        )
    return program, reported
