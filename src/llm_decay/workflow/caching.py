"""DVC's files, and whether they have it keep results/ whole. That is of use only with a remote of the user's."""

import hashlib
from collections.abc import Iterable
from configparser import ConfigParser
from pathlib import Path
from typing import Any

import yaml

from llm_decay.core.files import write_file
from llm_decay.core.store import REMOTE

STAMP_STAGE, STAMP = "workflow", Path("pipelines", "workflow.txt")
NOT_RUN = "not run yet"
# `dvc pull` fails on a stage with no hash, so one that has never run is locked to an empty folder.
_EMPTY = {"hash": "md5", "md5": "d751713988987e9331980363e24189ce.dir", "size": 0, "nfiles": 0}
_CACHED, _NOT_CACHED = "{persist: true}", "{persist: true, cache: false}"


def pipelines() -> list[Path]:
    return [*Path().glob("dvc.yaml"), *sorted(Path("pipelines").glob("*/dvc.yaml"))]


def read_stages(lock: Path) -> dict[str, Any]:
    return dict(yaml.safe_load(lock.read_bytes())["stages"]) if lock.exists() else {}


def lock_text(stages: dict[str, Any]) -> str:
    return yaml.safe_dump({"schema": "2.0", "stages": stages}, sort_keys=False)


def has_own_remote() -> bool:
    config = ConfigParser(interpolation=None)
    config.read([".dvc/config", ".dvc/config.local"], encoding="utf-8")
    return config.get("core", "remote", fallback=REMOTE) != REMOTE


def is_caching(pipeline: Path) -> bool:
    return _NOT_CACHED not in pipeline.read_text(encoding="utf-8")


def with_caching(text: str, is_on: bool) -> str:
    return text.replace(_NOT_CACHED, _CACHED) if is_on else text.replace(_CACHED, _NOT_CACHED)


def unrun_stamp() -> dict[str, Any]:
    md5 = hashlib.md5(NOT_RUN.encode(), usedforsecurity=False).hexdigest()
    return {"path": str(STAMP), "hash": "md5", "md5": md5, "size": len(NOT_RUN)}


def unrun_stage(command: str, outs: Iterable[str]) -> dict[str, Any]:
    return {"cmd": command, "deps": [unrun_stamp()], "outs": [{"path": out} | _EMPTY for out in outs]}


def _names_results(pipeline: Path) -> bool:
    stages = read_stages(pipeline.with_suffix(".lock")).values()
    return any(out.get("nfiles") for stage in stages for out in stage.get("outs", []))


def _switch(pipeline: Path, is_on: bool) -> None:
    """Its lock forgets results that no remote has, as a clone could not pull them."""
    write_file(with_caching(pipeline.read_text(encoding="utf-8"), is_on).encode(), pipeline)
    stages = read_stages(lock := pipeline.with_suffix(".lock"))
    for name, stage in ((name, stage) for name, stage in stages.items() if name != STAMP_STAGE):
        stages[name] = unrun_stage(stage["cmd"], [out["path"] for out in stage["outs"]])
    write_file(lock_text(stages).encode(), lock)


def start_caching() -> list[Path]:
    """Returns the pipelines for which it had been stopped."""
    for pipeline in (stopped := [pipeline for pipeline in pipelines() if not is_caching(pipeline)]):
        _switch(pipeline, True)
    return stopped


def stop_caching() -> bool:
    """With no remote of the user's, put the locks back as a fresh clone has them. Returns whether any had results.

    DVC would delete results that it has cached and that no lock names, so it is told to leave these alone.
    """
    if has_own_remote() or not (used := list(filter(_names_results, pipelines()))):
        return False
    for pipeline in used:
        _switch(pipeline, False)
    first = {STAMP_STAGE: {"cmd": NOT_RUN, "outs": [unrun_stamp()]}}
    write_file(lock_text(read_stages(Path("dvc.lock")) | first).encode(), Path("dvc.lock"))
    write_file(NOT_RUN.encode(), STAMP)
    return True
