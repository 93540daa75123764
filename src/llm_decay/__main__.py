"""`python -m llm_decay` is the `llm-decay` command."""

from llm_decay.cli import main

main(prog_name="llm-decay")
