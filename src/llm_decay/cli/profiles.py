"""The commands for profiles. They import what they need when they run, so that --help answers at once."""

import shutil
import sys
from pathlib import Path
from typing import Any

import click

from llm_decay.cli.endpoints import endpoint_keys, endpoint_options
from llm_decay.core.errors import UserError
from llm_decay.core.terminal import say

_PATH = click.Path(exists=True, path_type=Path)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_POSITIVE = click.FloatRange(0, 1e6, min_open=True)


@click.command()
@click.argument("model")
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), default=".", help="The folder for the results."
)
@click.option("--label", help="Names the files, and keeps this profile's work apart. Default: the model's name.")
@click.option(
    "--minutes", type=_POSITIVE, help="A time budget: it sets the size, and stops the run. Default: about 10."
)
@click.option("--size", type=click.IntRange(1, 6), help="How much work to do, whatever the time.")
@click.option("--items", type=click.IntRange(1, 96), help="How many texts, documents and problems, at any size.")
@click.option("--tests", metavar="A,B", help="Of chains, relays, word-problems and corpus. Default: all that apply.")
@click.option("--texts", type=_PATH, help="A table of your own starting texts for the chains.")
@click.option("--documents", type=_PATH, multiple=True, help="Your own file, or folder of files, for the relays.")
@click.option("--environments", type=_PATH, help="Documents with edits of your own, laid out like delegate52.jsonl.")
@click.option("--corpus", type=_PATH, help="A table of texts to train on, to test it for brain rot.")
@click.option("--control", type=_PATH, help="A table of texts to hold --corpus against. Default: long tweets.")
@click.option("--seeds", type=click.IntRange(1, 100), help="How often to train on --corpus.  [default: 3]")
@click.option("--column", default="text", show_default=True, help="The column of --texts, --corpus and --control.")
@click.option("--max-tokens", type=click.IntRange(1), help="The longest reply. A reasoning model needs thousands.")
@click.option("--server", type=click.Choice(["llama.cpp", "vllm"]), help="Run the weights in this server.")
@endpoint_options
@click.option("--dollars", type=_POSITIVE, help="Endpoint: stop at this cost.")
@click.option("--speed", type=_POSITIVE, default=100, show_default=True, help="Endpoint: reply tokens a second.")
@click.option("--fresh", is_flag=True, help="Delete this label's saved replies first.")
@click.option("-n", "--dry-run", is_flag=True, help="State time and cost, and stop.")
def profile(
    out: Path,
    name: str | None,
    api_key_env: str | None,
    prices: tuple[float, float] | None,
    endpoint: str,
    fresh: bool,
    dry_run: bool,
    **options: Any,
) -> None:
    """Test how a model drifts and what it breaks, and write a page and a JSON file.

    MODEL is a hub id, a folder, or the address of an OpenAI-compatible endpoint, such as http://localhost:8000/v1.
    """
    from llm_decay.core.runs import MODEL
    from llm_decay.profiling.naming import deliver
    from llm_decay.profiling.request import Request, prepare
    from llm_decay.profiling.running import run_profile, work_folder

    keys = endpoint_keys({"name": name, "api_key_env": api_key_env, "prices": prices, "endpoint": endpoint})
    prepared = prepare(request := Request(endpoint=keys, **options))
    say(prepared.notice, err=True)
    if dry_run:
        return
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot write to {out}: {error.strerror}.") from error
    if fresh:
        shutil.rmtree(work_folder(prepared.label), ignore_errors=True)
    elif work_folder(prepared.label).exists() and prepared.overrides["models"][MODEL]["backend"] == "remote":
        say("Saved replies are reused. If an endpoint's model has changed, give a new --label.", err=True)
    folder = run_profile(prepared, request.minutes)
    said = deliver(folder, out, request.label, prepared.subject)
    say(f"\n{(folder / 'summary.txt').read_text(encoding='utf-8')}\n{said}")


@click.command("compare-profiles")
@click.argument("before", type=_FILE)
@click.argument("after", type=_FILE)
@click.argument("more", type=_FILE, nargs=-1)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="The folder for the page and summary.")
@click.option("--tests", metavar="A,B", help="Compare these tests alone.")
def compare_profiles(
    before: Path, after: Path, more: tuple[Path, ...] = (), out: Path | None = None, tests: str | None = None
) -> None:
    """Hold profiles' JSON files against the first, item by item, and write compare-profiles.html and .md.

    Exits with 1 if a later one is clearly worse on any measure, with 2 if they cannot be compared, and else with 0.
    """
    from llm_decay.profiling.comparison_report import write_comparison
    from llm_decay.profiling.series import Series
    from llm_decay.profiling.summary import changes_of

    try:
        series = Series.of([before, after, *more], tests)
    except UserError as error:
        raise click.UsageError(str(error)) from error
    for name, table in series.changes.items():
        say(f"{name} against {series.first}:\n" * bool(more) + changes_of(table) + "\n")
    say("\n".join([*series.notes(), *series.answers()]))
    try:
        say(f"Wrote {' and '.join(map(str, write_comparison(series, out or Path())))}", err=True)
    except OSError as error:
        # The check itself must not depend on a folder that nobody asked to write to.
        if out:
            raise click.UsageError(f"Cannot write to {out}: {error.strerror}.") from error
        say(f"Wrote no page: {error.strerror}. Name another folder with --out.", err=True)
    sys.exit(1 if series.is_worse else 0)
