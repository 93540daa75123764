"""The commands that run the workflow, and keep its generated files up to date."""

import json
import os
import sys
from pathlib import Path

import click

from llm_decay.cli.configuring import Configured, config_of
from llm_decay.core.layout import CONFIG, WORKFLOW
from llm_decay.core.terminal import say


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def run(arguments: tuple[str, ...]) -> None:
    """Run the workflow in this folder, as ./run does in a checkout.

    With no ARGUMENTS: all four studies as a smoke test, then the published figures and the audit. Otherwise targets,
    such as `telephone`, and Snakemake's options, such as `--config scale=cpu`. The first use sets up environments
    in LLM_DECAY_HOME, by default ~/.cache/llm-decay.
    """
    from llm_decay.workflow import installed

    command, variables = installed.launcher(Path.cwd())
    installed.copy_published_runs(Path.cwd())
    os.execvpe(command[0], [*command, *arguments], variables)


@click.command(cls=Configured)
def needs(scale: str | None, configfile: tuple[Path, ...], config: tuple[str, ...]) -> None:
    """Estimate each study's jobs, GPU hours, API tokens and disk, and list its gated sources. Runs nothing."""
    from llm_decay.workflow.needs import describe_needs

    say(describe_needs(config_of(scale, configfile, config)))


@click.command(cls=Configured)
@click.argument("studies", nargs=-1)
@click.option("--offline", is_flag=True, help="Use no network. What needs it is listed as not checked.")
@click.option("--slurm", is_flag=True, help="The jobs will run on a cluster's nodes, and not on this machine.")
def doctor(
    studies: tuple[str, ...],
    offline: bool,
    slurm: bool,
    scale: str | None,
    configfile: tuple[Path, ...],
    config: tuple[str, ...],
) -> None:
    """List all that would stop a run of STUDIES, by default those of the four papers, each with its remedy.

    It checks keys, sources, models, GPUs and their driver, disk and the sandbox, for the jobs that are still to do in
    this folder. It downloads nothing, and asks endpoints only for their free list of models. Exits with 1 if anything
    would stop the run.
    """
    from llm_decay.core.findings import Level
    from llm_decay.workflow.doctor.examination import examine
    from llm_decay.workflow.doctor.report import report

    loaded = config_of(scale, configfile, config)
    findings = examine(loaded, studies, offline=offline, slurm=slurm)
    say(report(findings, loaded))
    if any(finding.level is Level.STOP for finding in findings):
        sys.exit(1)


@click.command()
def schema() -> None:
    """Print the config's JSON Schema, of which config/schema.json is a copy."""
    from llm_decay.workflow.config import Config

    click.echo(json.dumps(Config.model_json_schema(), indent=1))


@click.command()
def regenerate() -> None:
    """Write dvc.yaml, pipelines/ and config/schema.json from the list of studies and the scales."""
    from llm_decay.workflow.config import Config
    from llm_decay.workflow.pipelines import pipeline_files

    files = pipeline_files() | {CONFIG / "schema.json": json.dumps(Config.model_json_schema(), indent=1) + "\n"}
    for path, text in files.items():
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
            say(f"Wrote {path.relative_to(WORKFLOW)}")


@click.command()
@click.option(
    "--raise", "raised", metavar="STEP", multiple=True, help="This step's results change. Its jobs run again."
)
@click.option("--same", is_flag=True, help="Every other step that was touched gives the same results as before.")
def recipes(raised: tuple[str, ...], same: bool) -> None:
    """List the costly steps that an edit to the code touches, or record in recipes.lock what it does to them.

    Exits with 1 while an edit is not recorded.
    """
    from llm_decay.core.recipes import ENGINE, is_recorded, read_lock, record
    from llm_decay.studies import STUDIES

    scripts = (path for study in STUDIES for path in (WORKFLOW / "scripts").glob(f"{study}_*.py"))
    steps = sorted({ENGINE, *(path.stem for path in scripts if b"run_script(" in path.read_bytes())})
    if unknown := set(raised) - set(steps):
        raise click.BadParameter(
            f"there is no step {min(unknown)}. Choose from {', '.join(steps)}.", param_hint="--raise"
        )
    if raised or same:
        record(steps, raised, same)
    if not (touched := [step for step in steps if not is_recorded(step)]):
        return say("recipes.lock records the code of every step.")
    say("These steps have edits that recipes.lock does not record:")
    say("\n".join(f"  {step}{'' if step in read_lock() else ' (new)'}" for step in touched))
    say("Give --raise STEP for each whose results change, and --same for the rest.")
    sys.exit(1)
