"""recipes.lock: which states of a costly step's code count as one version. docs/architecture.md explains it."""

import json
from collections.abc import Collection, Iterable
from functools import cache
from importlib import metadata
from typing import Any

from pydantic import TypeAdapter, ValidationError

from llm_decay.core.code import code_of, code_reached, module_file
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_value
from llm_decay.core.layout import CONFIG, WORKFLOW
from llm_decay.core.settings import Count, Settings, describe, read_yaml

LOCK = WORKFLOW / "recipes.lock"
# What writes a local model's replies. It is no step, and its version is in the key of each saved reply.
ENGINE = "generation_engine"
# The release whose recipes version 1 keeps, through config/release_code.json.
_RELEASE = "ffb9a06"
_HEADER = """\
# Each costly step's version, the hash of its code when that version began, and the hash now.
# `./run llm-decay recipes` writes this file: see docs/architecture.md.
"""


class Version(Settings):
    version: Count
    since: str
    code: str


@cache
def read_lock() -> dict[str, Version]:
    try:
        return TypeAdapter(dict[str, Version]).validate_python(read_yaml(LOCK))
    except FileNotFoundError as error:
        raise UserError(f"{LOCK.name} is missing. Restore it from git.") from error
    except ValidationError as error:
        raise UserError(f"{LOCK.name} is not valid. Correct it, or restore it from git.\n{describe(error)}") from error


def _code(step: str) -> dict[str, str]:
    return code_reached([module_file("llm_decay.models.local")]) if step == ENGINE else code_of(step)


@cache
def _hash(step: str) -> str:
    return hash_value(_code(step))[:16]


def is_recorded(step: str) -> bool:
    return step in read_lock() and read_lock()[step].code == _hash(step)


def _raised(step: str) -> Version:
    last = read_lock()[step].version if step in read_lock() else 0
    return Version(version=last + 1, since=_hash(step), code=_hash(step))


def _version(step: str) -> list[Any]:
    """An edit that is not recorded counts as the next version, so what it has made is current once that is raised."""
    entry = read_lock()[step] if is_recorded(step) else _raised(step)
    return [entry.version, entry.since]


@cache
def version_of(step: str) -> Any:
    """What stands for a costly step's code in its jobs' recipes."""
    if _version(step) != [1, _RELEASE]:
        return _version(step)
    released = json.loads((CONFIG / "release_code.json").read_bytes())
    hashes = list(released["hashes"].items())
    return dict(hashes[index] for index in released["steps"][step])


def engine_version() -> dict[str, Any]:
    """For a reply's key: the version of our engine, and those of the libraries that it runs on."""
    installed = {name: metadata.version(name).partition("+")[0] for name in _code(ENGINE) if "/" not in name}
    return {"version": _version(ENGINE), **installed}


def as_released(identity: dict[str, Any]) -> dict[str, Any] | None:
    """The release saved replies with no engine in their keys. They count until the engine's version is raised."""
    is_first = identity.get("engine", {}).get("version") == [1, _RELEASE]
    return {key: value for key, value in identity.items() if key != "engine"} if is_first else None


def record(steps: Iterable[str], raised: Collection[str], others_are_same: bool) -> None:
    """Write the lock for `steps`. A new step starts at version 1, and a new engine raises the steps that use it."""
    entries = {}
    for step in sorted(steps):
        has_new_engine = ENGINE in raised and _code(ENGINE).keys() <= _code(step).keys()
        if step in raised or has_new_engine or step not in read_lock():
            entries[step] = _raised(step)
        else:
            entries[step] = read_lock()[step].model_copy(update={"code": _hash(step)} if others_are_same else {})
    LOCK.write_text(_HEADER + "".join(f"{step}: {json.dumps(dict(entry))}\n" for step, entry in entries.items()))
    read_lock.cache_clear()
    version_of.cache_clear()
