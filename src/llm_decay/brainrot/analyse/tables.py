"""Tables that claims read, made on demand from a run's rows."""

import pandas as pd

from llm_decay.brainrot.analyse.judged import fault_values
from llm_decay.brainrot.analyse.measures import values_of
from llm_decay.brainrot.analyse.reanalysis import analyse
from llm_decay.core.derived import Derived
from llm_decay.models.interface import Status

_ROWS = ("brainrot_items", "brainrot_answers", "brainrot_risks", "brainrot_replies")


def _values(tables: Derived) -> pd.DataFrame:
    """A row for each arm, seed, measure and item."""
    if not any(name in tables for name in _ROWS):
        raise KeyError(_ROWS[0])
    values = values_of(tables)
    return values[values["loop"] == "first"]


def _endings(tables: Derived) -> pd.DataFrame:
    """Whether each reply ended by itself. The length of one that hit the cap is censored."""
    replies = tables["brainrot_replies"]
    replies = replies[(replies["loop"] == "first") & (replies["status"] != Status.FAILED)]
    return replies.assign(value=(replies["status"] != Status.CUT_OFF).astype(float))


TABLES = {
    "brainrot_values": _values,
    "brainrot_endings": _endings,
    "brainrot_fault_values": lambda tables: fault_values(tables["brainrot_faults"], tables["brainrot_answers"]),
    "brainrot_checks": lambda tables: analyse(tables)["brainrot_checks"],
}
