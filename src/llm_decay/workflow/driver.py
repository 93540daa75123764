"""Whether NVIDIA's driver can run the CUDA build in envs/models-gpu.yaml. Needs only the standard library."""

import re
import shutil
import subprocess

from llm_decay.core.errors import UserError

# From NVIDIA's table of minor version compatibility. A test holds CUDA to the pins.
CUDA, OLDEST_DRIVER = 13, 580
REMEDY = "Update the driver, or set LLM_DECAY_GPUS=0 to run on the CPU."


def nvidia_smi(*arguments: str) -> str:
    """What it prints, or nothing where it is not installed."""
    if not shutil.which("nvidia-smi"):
        return ""
    return subprocess.run(["nvidia-smi", *arguments], capture_output=True, text=True, check=False).stdout


def driver_version() -> str | None:
    found = re.match(r"\d+(\.\d+)+", nvidia_smi("--query-gpu=driver_version", "--format=csv,noheader"))
    return found and found[0]


def why_driver_is_too_old() -> str:
    """Empty where it will do, and where no version can be read."""
    version = driver_version()
    if version is None or int(version.partition(".")[0]) >= OLDEST_DRIVER:
        return ""
    # NVIDIA's forward compatibility package gives an older driver a newer CUDA.
    if (offered := re.search(r"CUDA Version: *(\d+)", nvidia_smi())) and int(offered[1]) >= CUDA:
        return ""
    return f"NVIDIA's driver is {version}, and torch's build for CUDA {CUDA} needs {OLDEST_DRIVER} or later."


def require_driver() -> None:
    if reason := why_driver_is_too_old():
        raise UserError(f"{reason} {REMEDY}")
