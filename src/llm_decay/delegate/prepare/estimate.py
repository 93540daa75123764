"""What the relays will take, worked out from the environments before any model is called."""

from pathlib import Path

import pandas as pd

from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.delegate.cost import relay_cost
from llm_decay.delegate.prepare.environments import Environment, load_environments
from llm_decay.delegate.prepare.schedules import relays_of
from llm_decay.delegate.run.fences import prompt_for, show
from llm_decay.delegate.settings import Costing, Planned

# The dataset's first ledger has 12,016 characters and 3,959 tokens.
_CHARACTERS_A_TOKEN = 3


def _cost(planned: Planned, environments: list[Environment]) -> dict[str, object]:
    protocol = planned.protocol
    relays = [environment for environment, _ in relays_of(environments, protocol)]
    shown = (
        prompt_for(entry.seed | (entry.distractors if protocol.distractors else {}), entry.edits[0].forward, entry)
        for entry in relays
    )
    characters = sum(map(len, shown)), sum(len(show(entry.seed)) for entry in relays)
    work = relay_cost(protocol, len(relays), *(count / _CHARACTERS_A_TOKEN for count in characters))
    prices = planned.prices
    return {
        "model": planned.model,
        "condition": planned.condition,
        "calls": work.calls,
        "prompt_tokens": round(work.prompt_tokens),
        "reply_tokens": round(work.reply_tokens),
        "dollars": round(work.dollars(prices), 2) if prices else 0,
        "prices": "assumed" if planned.assumed else "as configured" if prices else "none",
    }


def estimate_cost(environments: list[Path], settings: Costing, step: Step) -> None:
    """Write and print cost.csv."""
    loaded = [list(load_environments(folder).values()) for folder in environments]
    table = pd.DataFrame(_cost(planned, loaded[planned.environments]) for planned in settings.planned)
    write_table(table, step.out / "cost.csv")
    total = table.sum(numeric_only=True)
    print(
        f"{table.to_string(index=False)}\nIn all about {total['calls']:,.0f} calls, "
        f"{total['prompt_tokens']:,.0f} tokens in, {total['reply_tokens']:,.0f} out, and ${total['dollars']:,.2f}, "
        "if each document keeps its length. Hidden reasoning and the judge come on top."
    )
