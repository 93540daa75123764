"""The commands for users' own texts."""

import json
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
