"""Prints for the `llm-decay` command."""

import click


def say(text: object, err: bool = False) -> None:
    """Evidence and users' files may hold control characters, which a terminal would obey."""
    shown = (character if character.isprintable() or character == "\n" else "?" for character in str(text))
    click.echo("".join(shown), err=err)
