"""The options by which a command is given the same config as a run."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from llm_decay.core.errors import UserError
from llm_decay.core.merging import merged

if TYPE_CHECKING:
    from llm_decay.workflow.config import Config


class Configured(click.Command):
    """Takes --scale, --configfile and --config. As in Snakemake, one --config may have several values."""

    def __init__(self, *args: Any, default_scale: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        file = click.Path(exists=True, dir_okay=False, path_type=Path)
        self.params += [
            click.Option(["--scale"], help="A file in config/scales/." + "  [default: paper]" * default_scale),
            click.Option(["--configfile"], type=file, multiple=True, help="Changes to the config, as for a run."),
            click.Option(["--config"], metavar="KEY=VALUE...", multiple=True, help="Further changes, as for a run."),
        ]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        for word in args:
            is_further = spread[-2:-1] == ["--config"] and "=" in word and not word.startswith("-")
            spread += ["--config", word] if is_further else [word]
        return super().parse_args(ctx, spread)


def config_of(
    scale: str | None, files: tuple[Path, ...], values: tuple[str, ...], default: str | None = "paper"
) -> "Config":
    """With no `default`, the scale is that of a run which is given none."""
    import yaml

    from llm_decay.workflow.config import load_config, read_mapping

    overrides: dict[str, Any] = {"scale": default} if default else {}
    for file in files:
        overrides = merged(overrides, read_mapping(file))
    for key, equals, value in (entry.partition("=") for entry in values):
        if not equals:
            raise UserError(f"--config takes KEY=VALUE, and got {key!r}. Put studies before --config.")
        try:
            overrides = merged(overrides, {key: yaml.safe_load(value)})
        except yaml.YAMLError as error:
            raise UserError(f"The value of {key} after --config is not valid YAML. Correct it.\n{error}") from error
    return load_config(overrides | ({"scale": scale} if scale else {}))
