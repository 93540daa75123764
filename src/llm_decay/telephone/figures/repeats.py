"""Do two chains from one starting text end alike?"""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, legend
from llm_decay.telephone.figures.captions import CASES, CLEAR, counted, intervals, nothing
from llm_decay.telephone.figures.drawing import OFF_PANEL, category_grid, placed, points, short, tasks_of
from llm_decay.telephone.score.properties import properties_in

# One outlier among the ends gives all the others about the same standard score, and so a tiny correlation with a
# narrow interval.
_LEAST = 0.1


def draw(table: pd.DataFrame) -> Figure:
    if table.empty or (known := table.dropna(subset="estimate")).empty:
        return nothing("No starting text has two finished chains, or the ends do not vary", table)
    some, none = "Chains from one text clearly end alike", "No case shows clearly that chains from one text end alike"
    note = (
        "Intraclass correlation of the last generation. At 0, where a chain ends is noise; at 1, each starting text "
        f"has an end of its own. The estimate can pass 1. Bars are {intervals(known, 't')}. {OFF_PANEL} {CASES} {CLEAR}"
        f" A correlation under {_LEAST} is not counted."
    )
    title = counted(known.assign(estimate=known["estimate"].where(known["estimate"] >= _LEAST, 0)), some, none, side=1)
    names, models = properties_in(known["property"]), sorted(set(known["model"]))
    figure, grid = category_grid(title, note, 1, names, list(map(short, models)))
    for axes, name in zip(grid[0], names, strict=True):
        axes.set(xlim=(-0.6, 1.6), xticks=[0, 0.5, 1], xlabel="Correlation of ends")
        axes.axvline(0, color=GREY, linewidth=0.7)
        for index, task, rows, y in placed(known[known["property"] == name], "model", models, tasks_of(known)):
            points(axes, y, rows, "estimate", index, task, across=True)
    legend(figure)
    return figure
