"""Writes the exact versions in envs/*.yaml. All environments share one resolution, so they cannot disagree."""

import re
import subprocess
import tempfile
from collections.abc import Collection
from pathlib import Path

from llm_decay.core.layout import WORKFLOW
from llm_decay.core.pins import all_pins, pinned_versions, specification
from llm_decay.models.engines import ENGINES

INTERPRETER = ["python=3.11.17", "pip=26.2.1"]
CONDA = "conda=26.3.2"
CUDA_ONLY = re.compile(r"nvidia-|cuda-|triton$")

# Name: (the extras of pyproject.toml that it holds, what it is for).
ENVIRONMENTS = {
    "launcher": (["gpl", "release", "sandbox", "workflow"], "Snakemake, DVC and the llm-decay command"),
    "analysis": (["gpl", "release", "sandbox"], "Fetching, analysis, plots and the audit, with no torch"),
    "bayes": (["bayes"], "The Bayesian models, with PyMC"),
    "models": (["models"], "Training, generation and scoring on a CPU"),
    "models-gpu": (["models"], "Training, generation and scoring on NVIDIA GPUs"),
    "images": (["images"], "The relay of images, on a CPU"),
    "images-gpu": (["images"], "The relay of images, on NVIDIA GPUs"),
    "profile": (["gpl", "models", "sandbox"], "All steps of a profile, on a CPU"),
    "profile-gpu": (["gpl", "models", "sandbox"], "All steps of a profile, on NVIDIA GPUs"),
    "dev": (["dev"], "Tests, linters and benchmarks"),
}


# The largest parsers. No step in these environments reads a document's format.
_LARGEST = ["rdkit", "gemmi", "sqlglot"]
_LARGEST += [f"tree-sitter-{name}" for name in ("bash", "c-sharp", "cpp", "php", "ruby", "rust", "typescript")]
_LEFT_OUT = dict.fromkeys(["bayes", "models", "models-gpu", "images", "images-gpu"], _LARGEST)


def lock_environments(upgrade: bool) -> None:
    kept = {} if upgrade else all_pins()
    everything = _resolve(["dev", "bayes"], kept)
    for name, (extras, purpose) in ENVIRONMENTS.items():
        specification(name).write_text(
            _render(name, purpose, _resolve(extras, everything, _LEFT_OUT.get(name, ()))), encoding="utf-8"
        )
    _lock_servers(upgrade)


def _lock_servers(upgrade: bool) -> None:
    """Each has an environment and a resolution of its own: vLLM pins its own torch."""
    llama, vllm = ENGINES["llama.cpp"], ENGINES["vllm"]
    (path := specification(vllm.environment)).parent.mkdir(exist_ok=True)
    kept = {} if upgrade or not path.exists() else pinned_versions(vllm.environment)
    pins = _resolve([], kept, requirement=f"vllm=={vllm.version}")
    path.write_text(_render(vllm.environment, "vLLM, for NVIDIA GPUs", pins), encoding="utf-8")
    lines = [*_heading("llama-server, for a CPU"), f"  - llama.cpp={llama.version}=cpu*"]
    specification(llama.environment).write_text("\n".join(lines) + "\n", encoding="utf-8")


def _resolve(
    extras: list[str], preferred: dict[str, str], left_out: Collection[str] = (), requirement: str = ""
) -> dict[str, str]:
    """Of this project with its `extras`, or of `requirement` alone."""
    with tempfile.TemporaryDirectory() as folder:
        # uv keeps the versions that it finds in its output file, where it can.
        pins = Path(folder, "pins.txt")
        pins.write_text("".join(f"{package}=={version}\n" for package, version in preferred.items()))
        command = [
            "uv",
            "pip",
            "compile",
            "-" if requirement else "pyproject.toml",
            "--quiet",
            "--no-header",
            "--no-annotate",
        ]
        command += [
            "--python-version=3.11",
            "--python-platform=x86_64-manylinux_2_28",
            f"--output-file={pins}",
        ]
        command += [f"--no-emit-package={package}" for package in left_out]
        command += [f"--extra={extra}" for extra in extras]
        subprocess.run(command, input=requirement, text=True, cwd=WORKFLOW, check=True)
        return dict(re.findall(r"^(\S+)==(\S+)$", pins.read_text(), flags=re.MULTILINE))


def _heading(purpose: str) -> list[str]:
    return [f"# {purpose}. Written by scripts/lock_environments.py.", "channels:", "  - conda-forge", "dependencies:"]


def _render(name: str, purpose: str, pins: dict[str, str]) -> str:
    from_conda = [*INTERPRETER, CONDA] if name == "launcher" else list(INTERPRETER)
    if "torch" in pins and not name.endswith("-gpu"):
        from_conda.append(f"pytorch={pins.pop('torch')}=cpu*")
        pins = {package: version for package, version in pins.items() if not CUDA_ONLY.match(package)}
    lines = [*_heading(purpose), *(f"  - {package}" for package in from_conda), "  - pip:"]
    lines += [f"      - {package}=={version}" for package, version in pins.items()]
    return "\n".join(lines) + "\n"
