"""The command that keeps a run, finished or not, in store/ and evidence/."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from llm_decay.cli.claims import STUDY, all_claims
from llm_decay.cli.configuring import Configured, config_of
from llm_decay.core.errors import UserError
from llm_decay.core.layout import EVIDENCE, STORE
from llm_decay.core.terminal import say

if TYPE_CHECKING:
    from llm_decay.workflow.config import Config


def why_not_kept(
    name: str, scale: str, files: tuple[Path, ...], values: tuple[str, ...], studies: Sequence[str], replace: bool
) -> str | None:
    """Publish a finished run with its texts, if that can be done. Rows alone need neither config nor room."""
    from llm_decay.core.store import NoRoom
    from llm_decay.workflow.storing import is_finished

    try:
        config = config_of(scale, files, values)
        if not all(is_finished(config, study) for study in studies):
            return "Today's code and this config give other rows. Give `llm-decay store` the run's own config."
    except UserError as error:
        if files or values:
            raise
        return str(error)
    try:
        keep(name, config, studies, replace, at_any_rate=False)
    except NoRoom as error:
        return str(error)
    return None


def ready_for_a_clone() -> None:
    from llm_decay.workflow.caching import stop_caching

    if stop_caching():
        say("You have no DVC remote of your own, so the locks no longer name results/. `./run backup URL` adds one.")


def keep(name: str, config: "Config", studies: Sequence[str], replace: bool, at_any_rate: bool = True) -> None:
    from llm_decay.workflow.storing import store_run

    kept = store_run(name, config, studies, all_claims(), replace, at_any_rate)
    say(f"Stored {kept.jobs} finished jobs, and the replies that may be passed on: {kept.stored_bytes / 1e3:,.0f} kB.")
    for why, count in Counter(kept.left_out.values()).items():
        say(f"  Files left out: {count}, where {why}.")
    for study, progress in kept.progress.items():
        said = (
            f"{progress} in {EVIDENCE / name}" if progress else "its first part is unfinished, so nothing is published"
        )
        say(f"{study}: {said}.")
    say(f"Commit {STORE}/ and all else that changed. In a clone, the run's own command then carries on from here.")


@click.command(cls=Configured, default_scale=False)
@click.argument("name")
@click.option("--study", "studies", type=STUDY, multiple=True, help="Only this study. Default: those of the papers.")
@click.option("--replace", is_flag=True, help="Allow published rows to change, and drop other configs' files.")
def store(
    name: str,
    studies: tuple[str, ...],
    replace: bool,
    scale: str | None,
    configfile: tuple[Path, ...],
    config: tuple[str, ...],
) -> None:
    """Keep a run's finished jobs in store/, and publish its finished parts as evidence/NAME.

    Give it the config that the run has. The run may be finished, killed, or still going.
    """
    from llm_decay.studies import PAPERS

    loaded = config_of(scale, configfile, config, default=None)
    ready_for_a_clone()
    keep(name, loaded, list(dict.fromkeys(studies or PAPERS)), replace)
