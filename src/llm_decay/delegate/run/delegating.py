"""Puts every relay through one model."""

from pathlib import Path

from llm_decay.core.step import Step
from llm_decay.delegate.prepare.environments import load_environments
from llm_decay.delegate.prepare.schedules import relays_of
from llm_decay.delegate.run.relay import named_relay, save_relays
from llm_decay.delegate.run.sandbox import require_sandbox
from llm_decay.delegate.settings import Relays
from llm_decay.models.generation import generate


def run_relays(environments: Path, weights: Path | None, settings: Relays, step: Step) -> None:
    """Write relays.jsonl: the files after every interaction of every relay, with the reply's status."""
    if settings.protocol.editor != "rewrite":
        require_sandbox()
    cells = relays_of(load_environments(environments).values(), settings.protocol)
    named = (named_relay(environment, number, settings) for environment, number in cells)
    save_relays(generate(named, len(cells) * 2 * settings.protocol.round_trips, settings, weights, step), step)
