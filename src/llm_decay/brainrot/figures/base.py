"""Each arm against the model that read no posts."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.brainrot.figures.drawing import differences


def draw(table: pd.DataFrame) -> Figure:
    note = (
        "Base has the instruction tuning alone. An arm is named by its intervention, its share of junk in per cent, "
        "and its form."
    )
    ordered = table.sort_values(["intervention", "junk_percent", "arm"])
    return differences(ordered.assign(label=ordered["arm"]), "Each arm minus base", note)
