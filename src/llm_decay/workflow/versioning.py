"""Hands finished studies to DVC after a run. No rule calls DVC: parallel jobs would fight over its lock."""

import os
import subprocess
import sys
from pathlib import Path

import yaml

from llm_decay.layout import CACHE, WORKFLOW

# The Snakefile lists here, one `scale study` a line, the studies that a run has finished.
FINISHED = CACHE / "finished-studies"


def stage_of(scale: str, study: str) -> str | None:
    """The DVC stage of a study, if its scale has a pipeline with one."""
    for pipeline in [Path("dvc.yaml"), *Path("pipelines").glob("*/dvc.yaml")]:
        stages = yaml.safe_load(pipeline.read_text(encoding="utf-8"))["stages"]
        if study in stages.get(scale, {}).get("foreach", []):
            return f"{pipeline}:{scale}@{study}"
    return None


def commit_finished_studies() -> int:
    # Under `dvc repro`, DVC holds its lock and commits the stage itself. It works only in a git checkout.
    stages = []
    if FINISHED.exists() and "DVC_STAGE" not in os.environ and Path.cwd() == WORKFLOW and Path(".git").exists():
        stages = [stage for line in FINISHED.read_text().splitlines() if (stage := stage_of(*line.split()))]
    status = subprocess.run(["dvc", "commit", "--force", "--quiet", *stages], check=False).returncode if stages else 0
    FINISHED.unlink(missing_ok=True)
    if status:
        print(f"The results are whole, but DVC could not store them. Try: ./run dvc commit {' '.join(stages)}")
    elif stages:
        print("DVC has stored the results. Commit dvc.lock to keep this version of them.", file=sys.stderr)
    return status
