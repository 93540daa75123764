"""`./run backup`: what is too large for store/, or not ours to put there, goes to a remote of the user's."""

import subprocess

from llm_decay.core.errors import UserError
from llm_decay.workflow.caching import has_own_remote, pipelines, start_caching
from llm_decay.workflow.versioning import begun_stages, commit_stages

_OWN_REMOTE = "backup"


def back_up(url: str | None) -> int:
    """Send all of results/ that has a stage, finished or not, to the user's remote. `url` becomes that remote."""
    if url and (status := subprocess.call(["dvc", "remote", "add", "--default", "--force", _OWN_REMOTE, url])):
        return status
    if not has_own_remote():
        raise UserError("You have no DVC remote of your own. Give one, such as a folder: ./run backup /mnt/backup")
    start_caching()
    stages = begun_stages(pipelines())
    if not stages:
        raise UserError("There are no results to back up. Run a study first.")
    return commit_stages(stages) or subprocess.call(["dvc", "push", *stages])
