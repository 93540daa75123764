"""Differences in attractor strength: the paper's intervals beside those from its stored attractors."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, PAPER, counts, legend, look, panels, whiskers
from llm_decay.telephone.figures.drawing import short


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"95% intervals of the additive model. Ours are least squares on the n = {counts(table)} released "
        "cells of five models; the paper's have six.\n"
        "The stored strengths of length are regressed on generation 1, not on the starting text."
    )
    figure, grid = panels("The telephone game: differences in attractor strength", note, 1, 1, height=5.4)
    axes, y = grid[0, 0], pd.Series(range(len(table)))
    paper = whiskers(table, "paper_middle", "paper_low", "paper_high")
    axes.errorbar(
        table["paper_middle"], y - 0.17, xerr=paper, linewidth=0.8, label="the paper", **PAPER | {"markersize": 5}
    )
    axes.errorbar(
        table["estimate"], y + 0.17, xerr=whiskers(table), linestyle="", label="from the stored\nattractors", **look(0)
    )
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.set_yticks(y, [f"{short(row.level)} minus {short(row.minus_level)}" for row in table.itertuples()])
    axes.invert_yaxis()
    axes.set_xlabel("Difference in strength")
    legend(figure)
    return figure
