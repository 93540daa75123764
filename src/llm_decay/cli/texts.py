"""The commands for users' own texts and documents."""

import json
import os
import sys
from pathlib import Path
from typing import Any

import click

from llm_decay.core.terminal import say
from llm_decay.telephone.score.properties import PROPERTIES

_COUNT = click.IntRange(1, 10**9)


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--metrics", default=",".join(PROPERTIES), show_default=True, help="Which, separated by commas.")
@click.option("--column", default="text", show_default=True, help="The column that holds the texts.")
@click.option("--strip-hashtags", is_flag=True, help="Delete hashtags first, as the paper does for generated texts.")
def score(file: Path, metrics: str, column: str, strip_hashtags: bool) -> None:
    """Measure your own texts as the telephone study does, and print CSV with a row for each.

    FILE is CSV, TSV, JSON Lines, JSON or Parquet. A blank text gets empty cells.
    """
    from llm_decay.cli.scoring import parse_metrics, score_file

    scores = score_file(file, parse_metrics(metrics), column, strip_hashtags)
    click.echo(scores.to_csv(index=False, float_format="%.10g", lineterminator="\n"), nl=False)


@click.command()
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.option("--column", default="text", show_default=True, help="The column that holds the posts.")
@click.option("--batch-size", type=_COUNT, default=8, show_default=True, help="Examples in an optimiser step.")
@click.option("--max-length", type=click.IntRange(2, 10**9), default=2048, show_default=True, help="Tokens in one.")
@click.option("--packed/--unpacked", help="Whether your trainer joins posts into blocks.  [default: unpacked]")
@click.option("--tokenizer", help="A hub id or a folder. Default: that of our run.")
@click.option("--popularity", metavar="A,B", help="Columns that sum to a post's popularity. Default: likes and such.")
@click.option("--sample", type=click.IntRange(0, 10**5), default=200, show_default=True, help="Posts to measure.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def screen(
    corpus: Path, batch_size: int, max_length: int, packed: bool, popularity: str | None, as_json: bool, **options: Any
) -> None:
    """Say what a corpus would do to training, with no training, and what our evidence supports doing about it.

    CORPUS is CSV, TSV, JSON Lines, JSON or Parquet, or a folder of such files.
    """
    from llm_decay.screening import report
    from llm_decay.screening.screen import screen as screen_corpus
    from llm_decay.training.settings import Batching

    batching = Batching(batch_size=batch_size, epochs=1, max_length=max_length, packing=packed)
    columns = None if popularity is None else [name.strip() for name in popularity.split(",") if name.strip()]
    found = screen_corpus(corpus, batching, popularity=columns, **options)
    say(json.dumps(found, indent=1) if as_json else report.as_text(found))


@click.command()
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
    from llm_decay.documents import comparing, files, report

    found = comparing.compare(domain and domain.lower(), *files.read_versions(reference, candidate))
    for warning in found.warnings:
        say(f"Warning: {warning}", err=True)
    text = json.dumps(report.as_json(found), indent=1) if as_json else "\n".join(report.as_lines(found))
    click.echo(text, color=False if color is None and os.environ.get("NO_COLOR") else color)
    sys.exit(1 if found.score < fail_under else 0)
