"""DVC's files, and whether they have it keep results/ whole. That is of use only with a remote of the user's."""

from collections.abc import Iterable
from configparser import ConfigParser
from pathlib import Path
from typing import Any

import yaml

from llm_decay.core.files import write_file
from llm_decay.core.store import REMOTE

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


def set_caching(among: Iterable[Path], is_on: bool) -> bool:
    changed = [pipeline for pipeline in among if is_caching(pipeline) != is_on]
    for pipeline in changed:
        write_file(with_caching(pipeline.read_text(encoding="utf-8"), is_on).encode(), pipeline)
    return bool(changed)


def stop_caching() -> bool:
    """A clone's `dvc pull` fails on results that a lock names and no remote has. Returns whether any did."""

    def names_results(pipeline: Path) -> bool:
        stages = read_stages(pipeline.with_suffix(".lock")).values()
        return any(out.get("nfiles") for stage in stages for out in stage.get("outs", []))

    return not has_own_remote() and set_caching(filter(names_results, pipelines()), False)
