"""Hands finished studies to DVC after a run. No rule calls DVC: parallel jobs would fight over its lock."""

import os
import shlex
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from llm_decay.core.hashing import WORTH_REMEMBERING, md5
from llm_decay.core.layout import CACHE, RESULTS, WORKFLOW
from llm_decay.core.surroundings import portable

# The studies that a run has finished, one a line: the scale, the study, and any arguments that changed its results.
FINISHED = CACHE / "finished-studies"


def stage_of(scale: str, study: str) -> str | None:
    """The DVC stage of a study, if its scale has a pipeline with one."""
    for pipeline in [Path("dvc.yaml"), *Path("pipelines").glob("*/dvc.yaml")]:
        stages = yaml.safe_load(pipeline.read_text(encoding="utf-8"))["stages"]
        if study in stages.get(scale, {}).get("foreach", []):
            return f"{pipeline}:{scale}@{study}"
    return None


def read_stages(lock: Path) -> dict[str, Any]:
    return dict(yaml.safe_load(lock.read_bytes())["stages"]) if lock.exists() else {}


def lock_text(stages: dict[str, Any]) -> str:
    return yaml.safe_dump({"schema": "2.0", "stages": stages}, sort_keys=False)


def note_finished(scale: str, changed: Mapping[str, bool], given: Any) -> None:
    """`changed` says of each finished study whether `given`, Snakemake's settings of the config, changed its recipe."""
    files = [f"--configfile={portable(Path(file))}" for file in given.configfiles] if given else []
    values = [value for value in (given and given.config_args) or [] if not value.startswith("scale=")]
    own = shlex.join([*files, "--config", f"scale={scale}", *values]).replace("\n", " ")
    FINISHED.write_text("".join(f"{scale} {study} {own * is_changed}\n" for study, is_changed in changed.items()))


def _share_weights(folder: Path) -> None:
    """DVC would copy each checkpoint. No step edits one, so its cache gets a read-only hard link instead."""
    cache = Path(subprocess.check_output(["dvc", "cache", "dir"], text=True).strip(), "files", "md5")
    for file in folder.rglob("*.safetensors"):
        if file.stat().st_size >= WORTH_REMEMBERING and file.stat().st_nlink == 1:
            name = md5(file)
            # It is stored already, or on another disk.
            with suppress(OSError):
                (cache / name[:2]).mkdir(parents=True, exist_ok=True)
                (cache / name[:2] / name[2:]).hardlink_to(file)
                file.chmod(0o444)


def commit_finished_studies() -> int:
    # Under `dvc repro`, DVC holds its lock and commits the stage itself. It works only in a git checkout.
    is_ours = FINISHED.exists() and "DVC_STAGE" not in os.environ and Path.cwd() == WORKFLOW and Path(".git").exists()
    finished = [line.split(" ", 2) for line in FINISHED.read_text().splitlines()] if is_ours else []
    stages = {stage: entry for entry in finished if (stage := stage_of(*entry[:2]))}
    for scale, study, _ in stages.values():
        _share_weights(RESULTS / scale / study)
    command = ["dvc", "commit", "--force", "--no-relink", *stages]
    status = subprocess.run([*command, "--quiet"], check=False).returncode if stages else 0
    FINISHED.unlink(missing_ok=True)
    if status:
        print(f"The results are whole, but DVC could not store them. To see why: ./run {' '.join(command)}")
    elif stages:
        for stage, (scale, study, arguments) in (entry for entry in stages.items() if entry[1][2]):
            # DVC has recorded the command in dvc.yaml, which did not make these results.
            locked = read_stages(lock := Path(stage.partition(":")[0]).with_suffix(".lock"))
            locked[f"{scale}@{study}"]["cmd"] = f"./run {study} {arguments}"
            lock.write_text(lock_text(locked), encoding="utf-8")
        print("DVC has stored the results. Commit dvc.lock to keep this version of them.", file=sys.stderr)
    return status
