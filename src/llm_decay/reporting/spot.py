"""What a study declares in its spot.py, so that some of its rows can be made again."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from llm_decay.provenance.lineage import Lineage
from llm_decay.provenance.receipt import Receipt


@dataclass(frozen=True)
class Spot:
    table: str
    # The columns that tell one job's rows apart.
    key: list[str]
    # Column: how far a value made again may be from the published one.
    tolerances: dict[str, float]
    # The rows that can be made again at little cost.
    candidates: Callable[[pd.DataFrame], pd.DataFrame]
    # Makes again at least the given rows of the job that left the receipt.
    rerun: Callable[[pd.DataFrame, Receipt, Lineage], pd.DataFrame]
