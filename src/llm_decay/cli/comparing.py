"""The command that sets two runs side by side."""

from pathlib import Path
from typing import Any

import click

from llm_decay.cli.claims import STUDY, all_claims, evidence, recorded_worlds
from llm_decay.core.errors import UserError
from llm_decay.core.layout import EVIDENCE
from llm_decay.core.terminal import say


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--study", type=STUDY, help="Only this study. Default: all, and a table's is told from its columns.")
def compare(a: str, b: str, study: str | None = None) -> None:
    """Show two runs claim by claim, and what differed between them.

    Each of A and B is a published run, the results of any clone (results/SCALE, one study's folder in it, or its
    rows/), or scores that other code wrote (a table, or a folder of them). Nothing is written.
    """
    from llm_decay.audit.comparison import compare_making, side_by_side, verdicts_of, why_untested
    from llm_decay.audit.unpublished import UnpublishedRun

    runs = {"A": _open(a, study), "B": _open(b, study)}
    unpublished = {side: run for side, run in runs.items() if isinstance(run, UnpublishedRun)}
    for side, run in runs.items():
        notes = [" (unpublished and unverified)", *run.notes] if side in unpublished else []
        say(f"{side}: {run.folder}" + "\n   ".join(notes))
    claims, worlds = [claim for claim in all_claims() if study in (None, claim.study)], recorded_worlds()
    verdicts = {side: verdicts_of(run, claims, worlds) for side, run in runs.items()}
    table, making = side_by_side(*verdicts.values()), compare_making(runs["A"], runs["B"], study)
    say("\nNeither run tests a claim." if table.empty else f"\n{table.to_string(index=False)}")
    for side in unpublished:
        if reasons := why_untested(verdicts[side]):
            say("\n   ".join([f"\nNot tested in {side}:", *reasons]))
    same = "what both record" if unpublished else "config, models or versions"
    say(f"\nNo difference in {same}." if making.empty else f"\n{making.to_string(index=False)}")


def _open(name: str, study: str | None) -> Any:
    from llm_decay.audit.unpublished import is_published, open_unpublished
    from llm_decay.audit.verification import open_verified

    places = (Path(name), evidence() / name)
    source = next((path for exists in (Path.is_dir, Path.is_file) for path in places if exists(path)), None)
    if source is None:
        raise UserError(
            f"There is no run '{name}'. Give a published run's folder or its name in {EVIDENCE}/, "
            "a folder of results, or a table of scores."
        )
    return open_verified(source) if is_published(source) else open_unpublished(source, study)
