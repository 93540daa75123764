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

from llm_decay.core.hashing import WORTH_REMEMBERING, files_of, hash_file, hash_value, md5
from llm_decay.core.layout import CACHE, RESULTS, WORKFLOW
from llm_decay.core.surroundings import portable
from llm_decay.workflow.caching import (
    STAMP,
    STAMP_STAGE,
    has_own_remote,
    is_caching,
    lock_text,
    pipelines,
    read_stages,
    start_caching,
)

# The studies that a run has finished, one a line: the scale, the study, and any arguments that changed its results.
FINISHED = CACHE / "finished-studies"
STAMPED = ("Snakefile", "config", "envs", "recipes.lock", "rules", "scripts", "src")


def write_stamp() -> None:
    files = {f"{top}/{name}": file for top in STAMPED for name, file in files_of(Path(top)).items()}
    hashes = {name: hash_file(file) for name, file in files.items() if "__pycache__" not in name}
    STAMP.write_text(hash_value(hashes) + "\n", encoding="utf-8")


def resume_caching() -> int:
    """Once there is a remote for them, DVC takes the results that `stop_caching` kept from it."""
    return commit_stages(begun_stages(start_caching())) if has_own_remote() else 0


def begun_stages(among: list[Path]) -> dict[str, list[str]]:
    folders = (folder for folder in sorted(RESULTS.glob("*/*")) if any(folder.glob("*")))
    stages = {stage: folder for folder in folders if (stage := stage_of(folder.parent.name, folder.name))}
    found = {}
    for stage, folder in ((stage, folder) for stage, folder in stages.items() if _pipeline(stage) in among):
        (folder.parent / "metrics" / folder.name).mkdir(parents=True, exist_ok=True)
        command = read_stages(_pipeline(stage).with_suffix(".lock")).get(stage.partition(":")[2], {}).get("cmd", "")
        found[stage] = [folder.parent.name, folder.name, command.partition(f"./run {folder.name} ")[2]]
    return found


def _pipeline(stage: str) -> Path:
    return Path(stage.partition(":")[0])


def stage_of(scale: str, study: str) -> str | None:
    """The DVC stage of a study, if its scale has a pipeline with one."""
    for pipeline in pipelines():
        stages = yaml.safe_load(pipeline.read_text(encoding="utf-8"))["stages"]
        if study in stages.get(scale, {}).get("foreach", []):
            return f"{pipeline}:{scale}@{study}"
    return None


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


def commit_stages(stages: Mapping[str, list[str]]) -> int:
    """Each stage has its scale, its study, and any arguments that changed its results."""
    if not stages:
        return 0
    for stage, (scale, study, _) in stages.items():
        if is_caching(_pipeline(stage)):
            _share_weights(RESULTS / scale / study)
    write_stamp()
    command = ["dvc", "commit", "--force", "--no-relink", f"dvc.yaml:{STAMP_STAGE}", *stages]
    if status := subprocess.call([*command, "--quiet"]):
        print(f"The results are whole, but DVC could not store them. To see why: ./run {' '.join(command)}")
        return status
    for stage, (scale, study, arguments) in (entry for entry in stages.items() if entry[1][2]):
        # DVC has recorded the command in dvc.yaml, which did not make these results.
        locked = read_stages(lock := _pipeline(stage).with_suffix(".lock"))
        locked[f"{scale}@{study}"]["cmd"] = f"./run {study} {arguments}"
        lock.write_text(lock_text(locked), encoding="utf-8")
    return 0


def commit_finished_studies() -> int:
    # Under `dvc repro`, DVC holds its lock and commits the stage itself. It works only in a git checkout.
    is_ours = FINISHED.exists() and "DVC_STAGE" not in os.environ and Path.cwd() == WORKFLOW and Path(".git").exists()
    finished = [line.split(" ", 2) for line in FINISHED.read_text().splitlines()] if is_ours else []
    stages = {stage: entry for entry in finished if (stage := stage_of(*entry[:2]))}
    status = (resume_caching() or commit_stages(stages)) if stages else 0
    FINISHED.unlink(missing_ok=True)
    if stages and not status:
        how = "Commit dvc.lock" if has_own_remote() else "Use `./run llm-decay publish` or `./run backup URL`"
        print(f"DVC has stored the results. {how} to keep this version of them.", file=sys.stderr)
    return status
