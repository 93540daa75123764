"""What the relays will take, worked out from the environments before any model is called."""

from pathlib import Path

import pandas as pd

from llm_decay.delegate.environments import Environment, load_environments
from llm_decay.delegate.fences import prompt_for, show
from llm_decay.delegate.schedules import relays_of
from llm_decay.delegate.settings import Costing, Planned
from llm_decay.provenance.step import Step
from llm_decay.tables import write_table

# The dataset's first ledger has 12,016 characters and 3,959 tokens.
_CHARACTERS_A_TOKEN = 3
# The middle of what the paper reports for tools: 7.5 to 11.7 calls a step, and 2.0 to 4.6 times the input.
_CALLS_WITH_TOOLS, INPUT_WITH_TOOLS = 10, 3.3


def _cost(planned: Planned, environments: list[Environment]) -> dict[str, object]:
    protocol = planned.protocol
    steps, has_tools = 2 * protocol.round_trips, protocol.editor != "rewrite"
    relays = [environment for environment, _ in relays_of(environments, protocol)]
    shown = (
        prompt_for(entry.seed | (entry.distractors if protocol.distractors else {}), entry.edits[0].forward, entry)
        for entry in relays
    )
    prompt = steps * sum(map(len, shown)) / _CHARACTERS_A_TOKEN * (INPUT_WITH_TOOLS if has_tools else 1)
    reply = steps * sum(len(show(entry.seed)) for entry in relays) / _CHARACTERS_A_TOKEN
    prices = planned.prices
    return {
        "model": planned.model,
        "condition": planned.condition,
        "calls": steps * len(relays) * (_CALLS_WITH_TOOLS if has_tools else 1),
        "prompt_tokens": round(prompt),
        "reply_tokens": round(reply),
        "dollars": round((prompt * prices.prompt + reply * prices.reply) / 1e6, 2) if prices else 0,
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
