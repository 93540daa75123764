"""Numbers that were not in the input: swapped and repeated tails in sorting."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.figures.drawing import curve_panels


def draw(table: pd.DataFrame) -> Figure:
    columns = {
        title: table["measure"] == name
        for name, title in {"swap": "Swaps", "repeat": "Repeats", "mixing": "Both"}.items()
    }
    remark = (
        "Digits 2 and 4 order the two middle numbers in agreeing or conflicting directions; "
        "digits 1 and 3 may be shared."
    )
    rows = table.assign(series=table["test"])
    return curve_panels(rows, "Mixing errors in sorting", remark, "Share of lists", columns, sorted(set(table["test"])))
