"""Extended-GSM on our own templates: accuracy as clauses are added, and what went wrong."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.figures.drawing import SHARES
from llm_decay.plotting.style import counts, curve, legend, look, panels


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"Wilson's 95% intervals over n = {counts(table)} problems. A slip is an answer that comes of dropping or "
        "repeating one added clause.\nA reply that hit the cap on length is graded as it stands."
    )
    figure, grid = panels("Word problems with added clauses", note, 1, 3, sharex=True, sharey=True)
    accuracy, slips, capped = grid[0]
    for index, (model, rows) in enumerate(table.groupby("model")):
        curve(accuracy, rows, "clauses", index, model)
        slips.plot(rows["clauses"], rows["dropped"] + rows["repeated"], **look(index))
        capped.plot(rows["clauses"], rows["cut_off"], **look(index))
    for axes, title in zip(grid[0], ("Right", "Slips", "Cut off"), strict=True):
        axes.set(title=title, xlabel="Added clauses", ylim=SHARES, xticks=sorted(set(table["clauses"])))
    accuracy.set_ylabel("Share of replies")
    legend(figure)
    return figure
