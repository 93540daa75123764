"""Sorting where a number's length and its digits disagree."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.figures.drawing import SHARES, curve_panels


def draw(table: pd.DataFrame) -> Figure:
    remark = (
        "Three numbers have three digits, and one has four but looks the smallest. Picking one at random gives 0.25."
    )
    rows = table.assign(series=table["test"].str.replace("shift", "at digit"))
    columns = {"The first output starts like the long number": rows["step"] >= 0}
    return curve_panels(
        rows, "Length against digits", remark, "Share of lists", columns, sorted(set(rows["series"])), ylim=SHARES
    )
