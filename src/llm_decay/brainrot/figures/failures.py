"""The faults in reasoning, behind wrong answers and right ones: the paper's Figure 5."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.brainrot.figures.drawing import series_of
from llm_decay.brainrot.score.grading import FAULTS
from llm_decay.plotting.style import legend, panels, say_if_empty, whiskers


def draw(table: pd.DataFrame) -> Figure:
    is_plain = table["experiment"].isin(["base", "dose"]) & table["junk_percent"].fillna(0).isin([0, 100])
    table = table[is_plain & (table["loop"] == "first") & table["fault"].isin(FAULTS)]
    once, models = table[table["fault"] == FAULTS[0]], table.groupby("model")
    note = (
        f"Model-labelled, with 95% intervals over {' or '.join(table['unit'].unique())}. "
        "A reply can have several faults. "
        f"{once['replies'].sum():,} replies were labelled, and {once['unlabelled'].sum():,} could not be."
    )
    figure, grid = panels("Faults in reasoning", note, len(models), 2, 2.6, sharex=True, sharey=True)
    for row, (model, of_model) in zip(grid, models, strict=True):
        for axes, answers in zip(row, ("wrong", "right"), strict=True):
            chosen = of_model[of_model["answers"] == answers]
            for place, rows, style in series_of(chosen, list(table["arm"].unique()), "arm"):
                y = rows["fault"].map(FAULTS.index) + 0.7 * place
                axes.errorbar(rows["estimate"], y, xerr=whiskers(rows), linestyle="", **style)
            say_if_empty(axes, chosen)
            axes.set(title=f"{model}: {answers} answers", xlabel="% of these replies", xlim=(-3, 103))
    grid[0, 0].set(
        yticks=range(len(FAULTS)),
        yticklabels=[fault.replace("_", " ") for fault in FAULTS],
        ylim=(len(FAULTS) - 0.5, -0.5),
    )
    legend(figure)
    return figure
