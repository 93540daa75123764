"""Sorting after training on uniform numbers, beside the balanced arm."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.figures.drawing import SHARES, curve_panels


def draw(table: pd.DataFrame) -> Figure:
    names = {"test": "as in training", "digit 4": "three digits shared", "one of each length": "one of each length"}
    rows = table.assign(series=table["test"].map(names))
    columns = {"Lists with any error": rows["step"] >= 0}
    return curve_panels(
        rows, "Sorting, by what it was trained on", "", "Error", columns, list(names.values()), ylim=SHARES
    )
