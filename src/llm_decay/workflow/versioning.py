"""Hands finished studies to DVC after a run. No rule calls DVC: parallel jobs would fight over its lock."""

import os
import subprocess
import sys
from pathlib import Path

import yaml

from llm_decay.layout import CACHE

# The Snakefile lists here, one `scale study` a line, the studies in which a job ran.
FINISHED = CACHE / "finished-studies"


def stage_of(scale: str, study: str) -> str | None:
    """The DVC stage of a study, if its scale has a pipeline."""
    for pipeline in [Path("dvc.yaml"), *Path("pipelines").glob("*/dvc.yaml")]:
        if scale in yaml.safe_load(pipeline.read_text(encoding="utf-8"))["stages"]:
            return f"{pipeline}:{scale}@{study}"
    return None


def commit_finished_studies() -> int:
    # Under `dvc repro`, DVC holds its lock and commits the stage itself. It cannot work outside git.
    if "DVC_STAGE" in os.environ or not FINISHED.exists() or not Path(".git").exists():
        return 0
    stages = [stage for line in FINISHED.read_text().splitlines() if (stage := stage_of(*line.split()))]
    if not stages:
        return 0
    status = subprocess.run(["dvc", "commit", "--force", "--quiet", *stages], check=False).returncode
    if status:
        print(f"The results are whole, but DVC could not store them. Try: ./run dvc commit {' '.join(stages)}")
    else:
        print("DVC has stored the results. Commit dvc.lock to keep this version of them.", file=sys.stderr)
    return status
