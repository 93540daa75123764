"""The `llm-decay` command. Each subcommand imports what it needs, so that --help answers at once."""

from typing import Any

import click

from llm_decay.cli import auditing, comparing, designing, diffing, profiles, reading, running, storing, texts, varying
from llm_decay.core.errors import UserError, explain


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except (UserError, OSError) as error:
            if message := explain(error):
                raise click.ClickException(message) from error
            raise
        except ModuleNotFoundError as error:
            extra = "release" if error.name == "llama_models" else "models"
            remedy = f"Install the extra `{extra}` (in a checkout: pip install '.[{extra}]'), or use ./run llm-decay."
            raise click.ClickException(f"This command needs {error.name}. {remedy}") from error


@click.group(cls=_Commands)
def main() -> None:
    """Test how your own model decays, or rerun and audit four papers on how language models do."""


_MODULES = auditing, comparing, designing, diffing, profiles, reading, running, storing, texts, varying
for _command in (command for module in _MODULES for command in vars(module).values()):
    if isinstance(_command, click.Command):
        main.add_command(_command)
