"""A small environment, and relays through it with scripted replies."""

import pandas as pd

from driving import WARM
from llm_decay.delegate.prepare.environments import Environment
from llm_decay.delegate.run.fences import show
from llm_decay.delegate.run.relay import named_relay
from llm_decay.delegate.score.history import turns_of
from llm_decay.delegate.score.scoring import score_turns
from llm_decay.delegate.score.surface import features
from llm_decay.delegate.settings import Generated, Relays
from llm_decay.workflow.config import load_config
from stubs import play

SEED = "fruit,count\napple,12\npear,7\nplum,30\n"
EDITS = [
    {
        "name": name,
        "forward": {"text": f"do {name}", "targets": ["a.csv"]},
        "backward": {"text": f"undo {name}", "targets": ["a.csv"]},
    }
    for name in "xyz"
]
STOCK = Environment(
    name="stock", domain="spreadsheet", seed={"a.csv": SEED}, distractors={"notes.txt": "pristine\n"}, edits=EDITS
)


def generated(**changes):
    return Generated(**load_config({"scale": "paper"}).delegate.generated.model_dump() | changes)


def settings(harness=None, **protocol):
    protocol = {"round_trips": 2, "repeats": 1, "distractors": True, "accept_unnamed_file": False} | protocol
    model = {"backend": "local", "source": "toy"}
    return Relays(name="toy", model=model, sampling=WARM, seed=0, budget={}, protocol=protocol, harness=harness or {})


def relay(replies, repeat=0, environment=STOCK, **changes):
    """The scored rows, and the last message of each request. A string stands for a reply with that a.csv."""
    replies = [show({"a.csv": reply}) if isinstance(reply, str) else reply for reply in replies]
    steps, prompts = play(named_relay(environment, repeat, settings(**changes))[1], replies)
    rows = score_turns(turns_of(steps, {environment.name: environment}))
    return rows.assign(ablation="main", against=None), prompts


def as_tables(*rows):
    steps = pd.concat(rows, ignore_index=True)
    documents = steps[["model", "condition", "environment"]].drop_duplicates().assign(**features(STOCK.seed))
    return {"delegate_steps": steps, "delegate_documents": documents}
