"""Finds a published run, and the config that makes it again."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.manifest import find_run, published_runs
from llm_decay.audit.verification import open_verified
from llm_decay.core.errors import UserError
from llm_decay.core.layout import EVIDENCE, WORKFLOW
from llm_decay.core.runs import Run
from llm_decay.studies import named
from llm_decay.workflow.config import load_config
from llm_decay.workflow.plan import resolved


def load_run(name: str | Path) -> PublishedRun:
    """By its folder or its name. Its files are checked against their hashes."""
    if not (folder := find_run(Path(name))):
        known = ", ".join(run.name for run in published_runs(WORKFLOW / EVIDENCE))
        raise UserError(f"There is no run '{name}'. Give a published run's folder, or one of {known}.")
    return open_verified(folder)


def rerun_in(run: PublishedRun, study: str | None) -> Run:
    configs = {part.config.study: part.config for part in run.manifest.parts if part.config}
    if run.manifest.check != "rerun":
        raise UserError(f"{run.manifest.run} is a {run.manifest.check}, in which no model ran. Choose a rerun.")
    if study not in configs and (study or len(configs) > 1):
        raise UserError(f"{run.manifest.run} has {', '.join(configs)}. Name one with --study.")
    return configs[study] if study else next(iter(configs.values()))


def differences(wanted: Mapping[str, Any], present: Mapping[str, Any]) -> dict[str, Any]:
    """The changes that make `present` into `wanted`, in the keys that `wanted` has."""
    found: dict[str, Any] = {}
    for key, value in wanted.items():
        if isinstance(value, Mapping) and isinstance(present.get(key), Mapping):
            found |= {key: inner} if (inner := differences(value, present[key])) else {}
        elif value != present.get(key):
            found[key] = value
    return found


def overrides_for(published: Run) -> dict[str, Any]:
    """Its scale, and whatever it had that the scale no longer has."""
    now, builds_on = (
        resolved(load_config({"scale": published.scale}), published.study),
        named(published.study).builds_on,
    )
    changed = differences(published.protocol, now.protocol)
    # A study that builds on others has derived all but the first one's config from its own.
    studies = {key: changed[key] for key in [builds_on[0].name] if key in changed} if builds_on else {}
    entries = {
        kind: {name: entry for name, entry in getattr(published, kind).items() if name in differing}
        for kind in (["sources"] if builds_on else ["sources", "models"])
        for differing in [differences(getattr(published, kind), getattr(now, kind))]
    }
    sections = (studies if builds_on else {published.study: changed}) | entries
    return {"scale": published.scale} | {key: section for key, section in sections.items() if section}
