"""The commands that size a run, and fix its design before it begins."""

import tempfile
from pathlib import Path

import click

from llm_decay.cli.claims import STUDY, all_claims, evidence, named_claim, recorded_worlds, run_folder
from llm_decay.cli.configuring import Configured, config_of
from llm_decay.core.errors import UserError
from llm_decay.core.layout import RESULTS
from llm_decay.core.terminal import say


@click.command()
@click.argument("study", type=STUDY)
@click.argument("name", metavar="[CLAIM]", required=False)
@click.option("--run", help="Take the spread from this published run.  [default: each that has the study]")
@click.option("--scale", help="Take it from a pilot: the finished results of this scale, published or not.")
def power(study: str, name: str | None, run: str | None, scale: str | None) -> None:
    """Give the units and core-hours for an 80% chance of a verdict, for each claim of a study or for one."""
    from llm_decay.audit.evidence import PublishedRun
    from llm_decay.audit.manifest import published_runs
    from llm_decay.audit.publishing import publish_rerun
    from llm_decay.audit.sizing import describe_power
    from llm_decay.audit.worlds import Worlds

    if run and scale:
        raise click.UsageError("Give --run or --scale, not both.")
    claims = [claim for claim in all_claims() if claim.study == study]
    wanted = [named_claim(study, name)] if name else claims
    with tempfile.TemporaryDirectory() as scratch:
        if scale:
            publish_rerun(Path(scratch, "pilot"), RESULTS / scale, [study], [])
        folders = [run_folder(run)] if run else published_runs(Path(scratch) if scale else evidence())
        runs = [one for one in map(PublishedRun.open, folders) if one.part(study)]
        if not (runs := [one for one in runs if one.manifest.check != "recalculation"]):
            raise UserError(f"No rerun or reanalysis of {study} is there to take a spread from. Give --scale a pilot.")
        say(describe_power(wanted, claims, runs, Worlds() if scale else recorded_worlds()))


@click.command(cls=Configured)
@click.argument("name")
@click.option("--study", "studies", type=STUDY, multiple=True, help="Only this study. Default: those of the papers.")
@click.option("--stopping-rule", help="When the run ends, if not once every unit in its settings is done.")
def freeze(
    name: str,
    studies: tuple[str, ...],
    stopping_rule: str | None,
    scale: str | None,
    configfile: tuple[Path, ...],
    config: tuple[str, ...],
) -> None:
    """Fix the design and the claims of the run that will be published as NAME.

    Give it the config that the run will have. The audit then flags every difference beside the run's verdicts.
    """
    from llm_decay.audit import designs
    from llm_decay.audit.publishing import check_name
    from llm_decay.studies import PAPERS
    from llm_decay.workflow.plan import resolved

    check_name(name)
    if (evidence() / name).exists():
        raise UserError(f"The run {name} is published, so it is too late to freeze its design. Choose another name.")
    loaded, path = config_of(scale, configfile, config), designs.DESIGNS / f"{name}.yaml"
    configs = [resolved(loaded, study) for study in dict.fromkeys(studies or PAPERS)]
    designs.freeze(path, configs, all_claims(), stopping_rule or designs.FIXED_SIZE)
    say(f"Wrote {path}, for the scale {loaded.scale}. Commit it, with config/claims/, before the run begins.")
