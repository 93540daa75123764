"""Writes a variation's config file, runs the workflow on it, and holds the result against the published run."""

import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from llm_decay.audit.claims import load_papers
from llm_decay.audit.comparison import verdicts_of
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.manifest import NULLS
from llm_decay.audit.unpublished import open_unpublished
from llm_decay.audit.worlds import Worlds
from llm_decay.core.errors import UserError
from llm_decay.core.files import write_file
from llm_decay.core.layout import CONFIG, WORKFLOW
from llm_decay.core.merging import merged
from llm_decay.core.processes import as_owner
from llm_decay.core.tables import write_table
from llm_decay.profiling.subject import label_of
from llm_decay.variation import outcome
from llm_decay.variation.changing import Change, changes_of
from llm_decay.variation.cost import describe_cost
from llm_decay.variation.published import load_run, overrides_for, rerun_in
from llm_decay.workflow import installed
from llm_decay.workflow.config import load_config, read_mapping
from llm_decay.workflow.plan import plan_study
from llm_decay.workflow.restoring import restore


@dataclass(frozen=True)
class Variation:
    configfile: Path
    # A row for each claim in each of the two runs. None after a dry run, like all below.
    claims: pd.DataFrame | None = None
    table: Path | None = None
    figure: Path | None = None
    conclusion: str | None = None


def vary(
    run: str | Path,
    *,
    study: str | None = None,
    label: str | None = None,
    configfile: str | Path | None = None,
    dry_run: bool = False,
    say: Callable[[str], None] = print,
    **change: Any,
) -> Variation:
    """`change` has the fields of `Change`. `configfile` is one that an earlier call wrote, and takes their place."""
    published = load_run(run)
    rerun = rerun_in(published, study)
    original = overrides_for(rerun)
    before = load_config(original)
    changed = changes_of(Change.of(**change), rerun.study, before)
    if bool(configfile) == bool(changed.words):
        raise UserError("Give a change, such as --model, --temperature, --seeds or --texts, or else --configfile.")
    words = ", ".join(changed.words) or f"the changes in {Path(str(configfile)).name}"
    file = Path(configfile or f"{label_of(label or f'{published.manifest.run}-{words}')}.yaml")
    overrides = merged(original, read_mapping(file) if configfile else changed.overrides)
    config = load_config(overrides)
    if plan_study(config, rerun.study).rows.recipe == plan_study(before, rerun.study).rows.recipe:
        raise UserError(f"That changes nothing: {published.manifest.run} already has it, or does not use it.")
    if not configfile:
        _keep(overrides, file, f"{published.manifest.run}, with {words}")
    elif read_mapping(file).get("scale") != rerun.scale:
        raise UserError(f"{file} must have the line `scale: {rerun.scale}`, the scale of {published.manifest.run}.")

    installed.copy_published_runs(Path.cwd())
    if config.use_store:
        restore(config.scale, rerun.study, for_a_plan=dry_run)
    rows = plan_study(config, rerun.study).rows
    say(f"{published.manifest.run}, with {words}. Its config is in {file}.")
    say(describe_cost(rows, config, changed.sizes, published))
    if dry_run:
        return Variation(file)
    command, variables = installed.launcher(Path.cwd())
    command += [str(rows.receipt), f"--configfile={file}"]
    if subprocess.run(command, env=variables | as_owner(), check=False).returncode:
        raise UserError("The run is not finished, for the reason above. The same command carries on.")
    return _compared(published, rows.folder, rerun.study, words, file)


def _keep(overrides: dict[str, Any], file: Path, title: str) -> None:
    if file.exists() and read_mapping(file) != overrides:
        raise UserError(
            f"{file} holds other settings, which you may have edited or which pin an earlier revision. "
            f"Run those with --configfile {file}, or name this variation with --label."
        )
    if not file.exists():
        entries = yaml.safe_dump(overrides, sort_keys=False, default_flow_style=None, width=120, allow_unicode=True)
        write_file(f"# {' '.join(title.split())}. Written by `llm-decay vary`.\n{entries}".encode(), file)


def _compared(published: PublishedRun, rows: Path, study: str, words: str, file: Path) -> Variation:
    claims = [claim for paper in load_papers(CONFIG / "claims") for claim in paper.claims if claim.study == study]
    worlds = Worlds(WORKFLOW / "audit" / NULLS, sample=3)
    table = outcome.both_runs(*(verdicts_of(one, claims, worlds) for one in (published, open_unpublished(rows, study))))
    csv, figure = file.with_suffix(".claims.csv"), file.with_suffix(".claims.png")
    write_table(table, csv, digits=6)
    is_drawn = outcome.draw(table, published.manifest.run, words, figure)
    return Variation(file, table, csv, figure if is_drawn else None, outcome.conclusion(table, words))
