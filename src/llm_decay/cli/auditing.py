"""The commands that check and publish evidence."""

import os
import random
import sys
from pathlib import Path

import click

from llm_decay.cli.claims import (
    PAPER,
    STUDY,
    all_claims,
    all_papers,
    config_folder,
    evidence,
    named_claim,
    recorded_worlds,
    run_folder,
)
from llm_decay.cli.configuring import Configured
from llm_decay.cli.storing import ready_for_a_clone, why_not_kept
from llm_decay.core.layout import EVIDENCE, RESULTS, WORKFLOW
from llm_decay.core.terminal import say

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("folder", type=_FOLDER, required=False)
@click.option("--deep", is_flag=True, help="Draw every null world, and summarise the authors' files again.")
def verify(folder: Path | None, deep: bool) -> None:
    """Check evidence against its receipts, and recompute every verdict.

    FOLDER is a checkout (by default this one) or one run's folder. Outside both, the runs that came with the package
    are checked. Needs no model or key; only --deep needs a network.
    """
    # Each core has a worker already. NumPy reads this when it is imported.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    from llm_decay.audit import verification

    if folder is None and not verification.holds_evidence(Path()):
        say("There is no evidence in this folder, so these are the runs that came with llm-decay.", err=True)
        folder = WORKFLOW
    report = verification.verify(folder or Path(), deep)
    say(report)
    sys.exit(0 if report.passed else 1)


@click.command()
@click.argument("study", type=STUDY)
@click.argument("name")
def claim(study: str, name: str) -> None:
    """Recompute one claim from the rows, and show the working."""
    from llm_decay.audit.working import show_working

    say(show_working(named_claim(study, name), evidence(), all_claims(), config_folder()))


@click.command(cls=Configured, default_scale=False)
@click.argument("name")
@click.option(
    "--study",
    "studies",
    type=STUDY,
    multiple=True,
    help="Only this study. Default: those of the papers.",
)
@click.option(
    "--printed",
    type=(PAPER, click.Path(exists=True, dir_okay=False, path_type=Path)),
    multiple=True,
    metavar="STUDY FILE",
    help="Publish a table of the numbers that a paper printed, instead of results.",
)
@click.option("--reanalysis", type=PAPER, help="Publish this study's part of `./run reanalysis`.")
@click.option("--into", type=click.Path(file_okay=False, path_type=Path), default=EVIDENCE, show_default=True)
@click.option("--replace", is_flag=True, help="Allow published rows to change. Without it, a run can only grow.")
def publish(
    name: str,
    scale: str | None,
    studies: tuple[str, ...],
    printed: tuple[tuple[str, Path], ...],
    reanalysis: str | None,
    into: Path,
    replace: bool,
    configfile: tuple[Path, ...],
    config: tuple[str, ...],
) -> None:
    """Freeze a finished run into evidence/NAME, and keep in store/ the texts that may be passed on.

    For the latter, give it any changes to the config that the run had. `llm-decay store` takes an unfinished run.
    """
    from llm_decay.audit import publishing
    from llm_decay.audit.manifest import DESIGN
    from llm_decay.core.runs import RELEASE
    from llm_decay.studies import PAPERS

    if sum(map(bool, (scale, printed, reanalysis))) != 1:
        raise click.UsageError("Give either --scale, --printed or --reanalysis.")
    if Path(name).name != name:
        raise click.UsageError("NAME is a name, not a path. --into sets the folder.")
    studies = tuple(dict.fromkeys(studies or PAPERS))
    if scale:
        why = (
            why_not_kept(name, scale, configfile, config, studies, replace)
            if into == EVIDENCE
            else "It is outside evidence/."
        )
        if why:
            publishing.publish_rerun(into / name, RESULTS / scale, studies, all_claims(), replace)
            say(f"No texts were stored. {why}")
        if into == EVIDENCE:
            ready_for_a_clone()
    elif reanalysis:
        publishing.publish_reanalysis(into / name, RESULTS / RELEASE, reanalysis, all_claims(), replace)
    else:
        publishing.publish_printed(into / name, dict(printed), all_claims(), replace)
    say(f"Published {into / name}.")
    if scale and not (into / name / DESIGN).exists():
        say("No design was frozen for it, which the audit will say. Next time, start with `llm-decay freeze`.")
    if into == EVIDENCE:
        say("Next: `./run audit` draws its figures and the page, and `./run llm-decay readme` updates the README.")


@click.command("spot-check")
@click.argument("run")
@click.option("--items", type=click.IntRange(1), default=5, show_default=True, help="How many to draw from each study.")
@click.option("--study", "studies", type=PAPER, multiple=True, help="Only this study.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), help="For the draw. Default: a new one each time.")
@click.option(
    "--agreement",
    "needed",
    type=click.FloatRange(0, 1),
    default=0.8,
    show_default=True,
    help="The share of a study's items that must agree. Rounding on another processor can change a sampled word.",
)
def spot_check(run: str, items: int, studies: tuple[str, ...], seed: int | None, needed: float) -> None:
    """Run a random sample of a published run's items again, on the real model."""
    from llm_decay.audit import spot_check as spot
    from llm_decay.audit.verification import open_verified

    seed = random.randrange(2**32) if seed is None else seed
    compared = spot.spot_check(open_verified(run_folder(run)), items, seed, list(studies))
    shares = spot.agreement(compared)
    say(f"{compared.to_string(index=False)}\n\nDrawn with --seed {seed}.")
    for study, share in shares.items():
        say(f"{study}: {share:.0%} of items agree: {'ok' if share >= needed else 'FAILED'}")
    sys.exit(0 if (shares >= needed).all() else 1)


@click.command()
def readme() -> None:
    """Rewrite every number and verdict that the README and docs/ take from the evidence."""
    from llm_decay.audit.evidence import PublishedRun
    from llm_decay.audit.manifest import published_runs
    from llm_decay.audit.manual import rewritten_pages
    from llm_decay.audit.pilots import with_pilots
    from llm_decay.audit.verdicts import all_verdicts

    runs = [PublishedRun.open(folder) for folder in published_runs(EVIDENCE)]
    verdicts = with_pilots(all_verdicts(all_claims(), runs, recorded_worlds()), all_papers(), runs)
    for path, text, new in list(rewritten_pages(Path(), all_papers(), runs, verdicts)):
        if new != text:
            path.write_text(new, encoding="utf-8")
            say(f"Rewrote {path}.")
