"""The command that reruns a published run with one thing changed."""

from pathlib import Path
from typing import Any

import click

from llm_decay.cli.claims import STUDY
from llm_decay.cli.endpoints import endpoint_keys, endpoint_options
from llm_decay.core.terminal import say

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("run")
@click.option("--model", "models", multiple=True, help="A hub id, folder or endpoint, in place of the run's models.")
@click.option("--temperature", type=click.FloatRange(0, 10), help="That of all sampling.")
@click.option("--seeds", type=click.IntRange(1, 1000), help="So many more seeds, or repeats of each chain or relay.")
@click.option("--texts", type=click.Path(exists=True, path_type=Path), help="A table of your own starting texts.")
@click.option("--column", default="text", show_default=True, help="The column of --texts.")
@click.option("--set", "settings", metavar="KEY=VALUE", multiple=True, help="Any key, as in telephone.generations=20.")
@endpoint_options
@click.option("--configfile", type=_FILE, help="The file that an earlier call wrote, in place of a change.")
@click.option("--label", help="Names the files. Default: the run and the change.")
@click.option("--study", type=STUDY, help="Needed only if the run has several.")
@click.option("-n", "--dry-run", is_flag=True, help="Write the config file, state the cost, and stop.")
def vary(run: str, **options: Any) -> None:
    """Rerun a published RUN with a change, in this folder, and compare the two claim by claim.

    It writes the change into a config file, with any new model's revision pinned, and reuses every job and reply
    that still holds. Then it writes a table and a figure of both runs' verdicts.
    """
    from llm_decay.variation import outcome, running

    endpoint = endpoint_keys(options)
    done = running.vary(run, endpoint=endpoint, say=lambda line: say(line, err=True), **options)
    if done.claims is not None:
        written = [str(path) for path in (done.table, done.figure) if path]
        say(f"\n{outcome.as_text(done.claims)}\n\nWrote {' and '.join(written)}\n\n{done.conclusion}")
