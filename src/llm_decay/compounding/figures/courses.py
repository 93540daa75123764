"""Each arm along the chains and the relays."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.compounding.figures.drawing import by_step


def draw(table: pd.DataFrame) -> Figure:
    note = "A chain or relay that has ended keeps its last value."
    return by_step(table, "Trained on junk, then passed from call to call", note)
