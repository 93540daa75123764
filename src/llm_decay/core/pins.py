"""The versions that envs/ pins. Needs only the standard library."""

import re
from functools import cache
from pathlib import Path

from llm_decay.core.layout import WORKFLOW


def specification(name: str) -> Path:
    return WORKFLOW / "envs" / f"{name}.yaml"


def pinned_versions(name: str) -> dict[str, str]:
    """The version of each Python package in an environment, under its pip name."""
    text = specification(name).read_text(encoding="utf-8")
    pins = dict(re.findall(r"^ +- (\S+)==(\S+)$", text, flags=re.MULTILINE))
    for conda_name, version in re.findall(r"^  - (pip|pytorch)=([\d.]+)", text, flags=re.MULTILINE):
        pins[conda_name.replace("pytorch", "torch")] = version
    return pins


@cache
def all_pins() -> dict[str, str]:
    """The environments share one resolution. Should they disagree all the same, a package has each version."""
    pins = [pinned_versions(path.stem) for path in (WORKFLOW / "envs").glob("*.yaml")]
    return {name: " ".join(sorted({one[name] for one in pins if name in one})) for own in pins for name in own}
