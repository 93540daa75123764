"""Spot check: make the first round trip of some relays again, from the same seeds, and score it."""

import pandas as pd

from llm_decay.core.receipt import Receipt
from llm_decay.core.step import Step
from llm_decay.delegate.prepare.environments import load_environments, prepare_environments
from llm_decay.delegate.prepare.generator import generate_environments
from llm_decay.delegate.run.relay import named_relay
from llm_decay.delegate.score.history import turns_of
from llm_decay.delegate.score.scoring import score_turns
from llm_decay.delegate.settings import BASELINE, Relays
from llm_decay.models.generation import generate
from llm_decay.sources.lineage import Lineage, Spot


def _rerun(rows: pd.DataFrame, receipt: Receipt, lineage: Lineage) -> pd.DataFrame:
    writer = lineage.maker(receipt, "relays")
    settings = Relays.model_validate(writer.settings | {"protocol": writer.settings["protocol"] | {"round_trips": 1}})
    is_generated = lineage.maker(writer, "environments").step == "delegate_generate"
    prepared = lineage.input(writer, "environments", generate_environments if is_generated else prepare_environments)
    environments = load_environments(prepared)
    relays = [named_relay(environments[row["environment"]], row["repeat"], settings) for row in rows.to_dict("records")]
    written = generate(
        relays, 2 * len(relays), settings, lineage.input(writer, "weights"), Step.within(lineage.scratch)
    )
    return score_turns(turns_of((step for relay in written for step in relay), environments))


SPOT = Spot(
    "delegate_steps",
    ["environment", "repeat", "interaction"],
    {"score": 1e-6, "kept": 0, "invented": 0},
    lambda rows: rows[(rows["interaction"] == 2) & rows["score"].notna() & (rows["condition"] != BASELINE)],
    _rerun,
)
