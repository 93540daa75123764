"""Error per digit part-way through training, for larger, pretrained and other models, and for scratchpads."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.figures.drawing import intervals
from llm_decay.arithmetic.run.hyperparameters import PLACES
from llm_decay.plotting.style import legend, look, panels, whiskers


def draw(table: pd.DataFrame) -> Figure:
    note = (
        "Each arm is shown at its first test with a mean error of 0.6 or less, or else at its last; "
        "the label has the mean "
        f"of that step. {intervals(table)}\nIn the school's order, the bars of an arm would fall from left to right."
    )
    steps = table.groupby("arm")["step"].first()
    figure, grid = panels("Does anything restore the school's order?", note, 1, 1, height=3.6)
    axes = grid[0, 0]
    for index, place in enumerate(PLACES):
        rows = table[table["measure"] == place]
        x = rows["arm"].map(list(steps.index).index) + 0.2 * (index - 1.5)
        axes.bar(
            x,
            rows["estimate"],
            0.2,
            yerr=whiskers(rows),
            color=look(index)["color"],
            label=place,
            error_kw={"linewidth": 0.8},
        )
    axes.set_xticks(
        range(len(steps)), [f"{arm}\n{step:,.0f}" for arm, step in steps.items()], rotation=45 * (len(steps) > 7)
    )
    axes.set(ylabel="Error, free-running", ylim=(0, 1.03))
    legend(figure)
    return figure
