"""Rewrite envs/*.yaml from pyproject.toml. Run it with `./run dev python scripts/lock_environments.py`."""

import click

from llm_decay.workflow.locking import lock_environments


@click.command(help=__doc__)
@click.option("--upgrade", is_flag=True, help="Move to the newest versions instead of keeping the pinned ones.")
def main(upgrade: bool) -> None:
    lock_environments(upgrade)


if __name__ == "__main__":
    main()
