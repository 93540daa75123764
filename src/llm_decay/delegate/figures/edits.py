"""What became of the forward edits, which the paper does not score."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.delegate.figures.drawing import stacked
from llm_decay.plotting.style import counts, legend, panels

_OUTCOMES = ["made", "wrong", "attempted", "files missing", "copy stashed", "unchanged", "no whole reply"]


def draw(table: pd.DataFrame) -> Figure:
    named = table.assign(row=table["model"] + ", " + table["condition"].astype(str))
    shares = named.pivot(index="row", columns="outcome", values="estimate")
    note = (
        f"Means over n = {counts(table)} environments; the table has intervals. "
        "An edit is made or wrong where its right result is known, and otherwise attempted."
    )
    figure, grid = panels("Forward edits", note, 1, 1, max(2.2, 0.25 * len(shares) + 0.6))
    stacked(grid[0, 0], shares, _OUTCOMES)
    grid[0, 0].set_xlabel("Share of edits")
    legend(figure)
    return figure
