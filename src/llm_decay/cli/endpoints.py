"""The options by which a command is told of an endpoint."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])
_OPTIONS = [
    click.option("--name", help="Endpoint: the model's name there."),
    click.option("--api-key-env", metavar="VARIABLE", help="Endpoint: the variable that holds the key."),
    click.option("--prices", type=(float, float), metavar="IN OUT", help="Endpoint: dollars per million tokens."),
    click.option("--endpoint", metavar="JSON", default="{}", help="Endpoint or server: other keys of its entry."),
]


def endpoint_options(command: F) -> F:
    for option in _OPTIONS[::-1]:
        command = option(command)
    return command


def endpoint_keys(options: dict[str, Any]) -> dict[str, Any]:
    """Takes those options out of `options`, and gives the keys of the model's entry."""
    name, variable, prices, others = map(options.pop, ("name", "api_key_env", "prices", "endpoint"))
    given = {"name": name, "api_key_env": variable, "prices": prices and {"prompt": prices[0], "reply": prices[1]}}
    try:
        keys: dict[str, Any] = json.loads(others) | {key: value for key, value in given.items() if value}
    except (ValueError, TypeError, RecursionError) as error:
        example = "'{\"concurrency\": 1}'"
        raise click.BadParameter(f"give a JSON object, such as {example}.", param_hint="--endpoint") from error
    return keys
