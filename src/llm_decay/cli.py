"""The `llm-decay` command. Each subcommand imports what it needs, so that --help answers at once."""

import json
import os
import random
import sys
from pathlib import Path
from typing import Any

import click

from llm_decay.errors import UserError
from llm_decay.layout import ALL_STUDIES, CONFIG, EVIDENCE, RESULTS, STUDIES, WORKFLOW, Study
from llm_decay.profiling.cli import compare_profiles, profile
from llm_decay.telephone.properties import PROPERTIES
from llm_decay.terminal import say

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_CLAIMS = Path("config", "claims")


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except UserError as error:
            raise click.ClickException(str(error)) from error
        except ModuleNotFoundError as error:
            extra = "release" if error.name == "llama_models" else "models"
            remedy = f"Install the extra `{extra}` (in a checkout: pip install '.[{extra}]'), or use ./run llm-decay."
            raise click.ClickException(f"This command needs {error.name}. {remedy}") from error


@click.group(cls=_Commands)
def main() -> None:
    """Test how your own model decays, or rerun and audit four papers on how language models do."""


main.add_command(profile)
main.add_command(compare_profiles)


def _evidence() -> Path:
    """This folder's published runs, or else those that came with the package."""
    return EVIDENCE if EVIDENCE.is_dir() else WORKFLOW / EVIDENCE


def _run_folder(name: str) -> Path:
    for folder in (Path(name), _evidence() / name):
        if folder.is_dir():
            return folder
    raise UserError(f"There is no run '{name}'. Give a published run's folder, or its name in {EVIDENCE}/.")


def _papers() -> list[Any]:
    from llm_decay.audit.claims import load_papers

    return load_papers(_CLAIMS if _CLAIMS.is_dir() else CONFIG / "claims")


def _claims() -> list[Any]:
    return [claim for paper in _papers() for claim in paper.claims]


@main.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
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


@main.command()
@click.option("--scale", default="paper", show_default=True)
def needs(scale: str) -> None:
    """Estimate each study's jobs, GPU hours, API tokens and disk, and list its gated sources. Runs nothing."""
    from llm_decay.workflow.config import load_config
    from llm_decay.workflow.needs import describe_needs

    say(describe_needs(load_config({"scale": scale})))


@main.command()
@click.argument("folder", type=_FOLDER, required=False)
@click.option("--deep", is_flag=True, help="For a reanalysis, fetch the authors' files and summarise them again.")
def verify(folder: Path | None, deep: bool) -> None:
    """Check evidence against its receipts, and recompute every verdict.

    FOLDER is a checkout (by default this one) or one run's folder. Outside both, the runs that came with the package
    are checked. Needs no model or key; only --deep needs a network.
    """
    from llm_decay.audit import verification

    if folder is None and not verification.holds_evidence(Path()):
        say("There is no evidence in this folder, so these are the runs that came with llm-decay.", err=True)
        folder = WORKFLOW
    report = verification.verify(folder or Path(), deep)
    say(report)
    sys.exit(0 if report.passed else 1)


@main.command()
@click.argument("study", type=click.Choice(ALL_STUDIES))
@click.argument("name")
def claim(study: Study, name: str) -> None:
    """Recompute one claim from the rows, and show the working."""
    from llm_decay.audit.working import show_working

    found = [claim for claim in _claims() if (claim.study, claim.id) == (study, name)]
    if not found:
        raise UserError(f"{study} has no claim '{name}'. audit/claims.csv lists them.")
    say(show_working(found[0], _evidence()))


@main.command()
@click.argument("name")
@click.option("--scale", help="Publish the results of this scale.")
@click.option(
    "--study",
    "studies",
    type=click.Choice(ALL_STUDIES),
    multiple=True,
    help="Only this study. Default: the papers' four.",
)
@click.option(
    "--printed",
    type=(click.Choice(STUDIES), click.Path(exists=True, dir_okay=False, path_type=Path)),
    multiple=True,
    metavar="STUDY FILE",
    help="Publish a table of the numbers that a paper printed, instead of results.",
)
@click.option("--reanalysis", type=click.Choice(STUDIES), help="Publish this study's part of `./run reanalysis`.")
@click.option("--into", type=click.Path(file_okay=False, path_type=Path), default=EVIDENCE, show_default=True)
@click.option("--replace", is_flag=True, help="Allow published rows to change. Without it, a run can only grow.")
def publish(
    name: str,
    scale: str | None,
    studies: tuple[Study, ...],
    printed: tuple[tuple[Study, Path], ...],
    reanalysis: Study | None,
    into: Path,
    replace: bool,
) -> None:
    """Freeze a finished run into evidence/NAME."""
    from llm_decay.audit import publishing
    from llm_decay.reporting.settings import RELEASE

    if sum(map(bool, (scale, printed, reanalysis))) != 1:
        raise click.UsageError("Give either --scale, --printed or --reanalysis.")
    if Path(name).name != name:
        raise click.UsageError("NAME is a name, not a path. --into sets the folder.")
    if scale:
        publishing.publish_rerun(
            into / name, RESULTS / scale, list(dict.fromkeys(studies or STUDIES)), _claims(), replace
        )
    elif reanalysis:
        publishing.publish_reanalysis(into / name, RESULTS / RELEASE, reanalysis, _claims(), replace)
    else:
        publishing.publish_printed(into / name, dict(printed), _claims(), replace)
    say(f"Published {into / name}.")
    if into == EVIDENCE:
        say("Next: `./run audit` draws its figures and the page, and `./run llm-decay readme` updates the README.")


@main.command()
@click.argument("a")
@click.argument("b")
def compare(a: str, b: str) -> None:
    """Show two published runs claim by claim, and what differed between them."""
    from llm_decay.audit.comparison import compare_claims, compare_making
    from llm_decay.audit.verification import open_verified

    runs = [open_verified(_run_folder(name)) for name in (a, b)]
    say(f"A: {runs[0].folder}\nB: {runs[1].folder}\n")
    claims, making = compare_claims(*runs), compare_making(*runs)
    say("Neither run tests a claim." if claims.empty else claims.to_string(index=False))
    say("\nNo difference in config, models or versions." if making.empty else f"\n{making.to_string(index=False)}")


@main.command("spot-check")
@click.argument("run")
@click.option("--items", type=click.IntRange(1), default=5, show_default=True, help="How many to draw from each study.")
@click.option("--study", "studies", type=click.Choice(STUDIES), multiple=True, help="Only this study.")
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
    compared = spot.spot_check(open_verified(_run_folder(run)), items, seed, list(studies))
    shares = spot.agreement(compared)
    say(f"{compared.to_string(index=False)}\n\nDrawn with --seed {seed}.")
    for study, share in shares.items():
        say(f"{study}: {share:.0%} of items agree: {'ok' if share >= needed else 'FAILED'}")
    sys.exit(0 if (shares >= needed).all() else 1)


@main.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--metrics", default=",".join(PROPERTIES), show_default=True, help="Which, separated by commas.")
@click.option("--column", default="text", show_default=True, help="The column that holds the texts.")
@click.option("--strip-hashtags", is_flag=True, help="Delete hashtags first, as the paper does for generated texts.")
def score(file: Path, metrics: str, column: str, strip_hashtags: bool) -> None:
    """Measure your own texts as the telephone study does, and print CSV with a row for each.

    FILE is CSV, TSV, JSON Lines, JSON or Parquet. A blank text gets empty cells.
    """
    from llm_decay.telephone.score_command import parse_metrics, score_file

    scores = score_file(file, parse_metrics(metrics), column, strip_hashtags)
    click.echo(scores.to_csv(index=False, float_format="%.10g", lineterminator="\n"), nl=False)


@main.command()
@click.argument("reference", type=click.Path(exists=True, path_type=Path))
@click.argument("candidate", type=click.Path(exists=True, path_type=Path))
@click.option("--domain", metavar="NAME", help="The documents' format, or `text`. Default: inferred from file names.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--color/--no-color", default=None, help="Default: colour on a terminal, unless NO_COLOR is set.")
@click.option("--fail-under", type=click.FloatRange(0, 1), default=0, help="Exit with status 1 below this score.")
def diff(
    reference: Path, candidate: Path, domain: str | None, as_json: bool, color: bool | None, fail_under: float
) -> None:
    """Show what an edit did to a document, record by record.

    REFERENCE and CANDIDATE are files or folders. The score is the share of records intact, from 0 to 1.
    """
    from llm_decay.delegate.documents import comparing, files, report

    found = comparing.compare(domain and domain.lower(), *files.read_versions(reference, candidate))
    for warning in found.warnings:
        say(f"Warning: {warning}", err=True)
    text = json.dumps(report.as_json(found), indent=1) if as_json else "\n".join(report.as_lines(found))
    click.echo(text, color=False if color is None and os.environ.get("NO_COLOR") else color)
    sys.exit(1 if found.score < fail_under else 0)


@main.command()
def readme() -> None:
    """Rewrite the README's table of verdicts from the evidence."""
    from llm_decay.audit.evidence import PublishedRun
    from llm_decay.audit.manifest import published_runs
    from llm_decay.audit.readme import with_verdicts
    from llm_decay.audit.verdicts import all_verdicts

    verdicts = all_verdicts(_claims(), [PublishedRun.open(folder) for folder in published_runs(EVIDENCE)])
    path = Path("README.md")
    path.write_text(with_verdicts(path.read_text(encoding="utf-8"), _papers(), verdicts), encoding="utf-8")


@main.command()
def schema() -> None:
    """Print the config's JSON Schema, of which config/schema.json is a copy."""
    from llm_decay.workflow.config import Config

    click.echo(json.dumps(Config.model_json_schema(), indent=1))
