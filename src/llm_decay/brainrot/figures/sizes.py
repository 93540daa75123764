"""Our effect sizes, by both formulas: the paper's Figure 3."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.brainrot.analyse.effect_sizes import BAR, FEWEST_PAIRS
from llm_decay.plotting.style import GREY, counts, legend, look, panels, whiskers


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"All junk against none, with 95% t intervals. The grey band is below the paper's bar of {BAR}. "
        f"Its formula needs {FEWEST_PAIRS} pairs or more, and a measure that does not vary has no g."
    )
    measures, groups = list(table["measure"].unique()), table.groupby("intervention")
    figure, grid = panels("Effect sizes", note, 1, len(groups), 1 + 0.25 * len(measures), sharex=True, sharey=True)
    for axes, (intervention, rows) in zip(grid[0], groups, strict=True):
        axes.axvspan(-BAR, BAR, color=GREY, alpha=0.12, linewidth=0)
        y, spread = rows["measure"].map(measures.index), whiskers(rows, "g_paired", "g_low", "g_high")
        axes.errorbar(rows["g_paired"], y, xerr=spread, linestyle="", label="the paper's formula", **look(0))
        axes.plot(rows["g_textbook"], y, linestyle="", label="the textbook's", **look(1))
        axes.set(title=f"{intervention} ({counts(rows)} {rows['unit'].iloc[0]})", xlabel="Hedges' g")
    grid[0, 0].set_yticks(range(len(measures)), [measure.replace("_", " ") for measure in measures])
    grid[0, 0].set_ylim(len(measures) - 0.5, -0.5)
    legend(figure)
    return figure
