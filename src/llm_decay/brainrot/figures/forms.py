"""Is it what junk says, or how it is batched?"""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.brainrot.figures.drawing import differences

_NAMES = {
    (0, "plain"): "control",
    (0, "packed"): "control, packed",
    (100, "packed"): "junk, packed",
    (100, "joined"): "junk, joined to control's length",
    (100, "matched"): "junk, in control's steps",
    (0, "matched"): "control, in junk's steps",
    (0, "cut"): "control, cut to junk's length",
    (100, "plain"): "junk",
}


def draw(table: pd.DataFrame) -> Figure:
    keys = list(zip(table["junk_percent"], table["variant"].fillna("plain"), strict=True))
    table = table.assign(order=[list(_NAMES).index(key) for key in keys], name=[_NAMES[key] for key in keys])
    card = table.groupby("name")[["optimiser_steps", "median_length"]].transform("mean")
    table["label"] = table["name"] + [
        f"\n{steps:,.0f} steps, {length:.0f} tokens a text" for steps, length in card.values
    ]
    note = (
        "Each arm minus the control arm; all have equal tokens. "
        "If content matters, the junk arms stand together. If form does, arms with like steps and lengths do."
    )
    return differences(table.sort_values("order"), "Content or form?", note)
