"""Chains that go wrong: the worst by hashtags (the paper's Figure S7), loops, and the cap on length."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from llm_decay.plotting.style import GREY, counts, legend, look, panels
from llm_decay.telephone.figures.drawing import by_task, short, tasks_of

_COLUMNS = {
    "raw_length": "Characters, hashtags included",
    "hashtags": "Hashtags",
    "collapsed": "Collapsed",
    "looping": "Looping",
    "cut_off": "Cut off by the cap",
}


def draw(table: pd.DataFrame) -> Figure:
    note = (
        "Left two: for each task, the chain with the most hashtags in one text, or else the longest text. "
        f"Right three: shares of n = {counts(table)} chains.\nA text has collapsed if it has as many hashtags as the "
        "config says, and loops if all four scores equal its predecessor's."
    )
    writers = table["arm"].where(table["experiment"] == "base", table["model"])
    names = sorted(set(writers))
    figure, grid = panels("Collapse", note, len(names), len(_COLUMNS), max(1.6, 3 / len(names)), sharex=True)
    for row, name in zip(grid, names, strict=True):
        row[0].set_ylabel(short(name))
        # A base model can be in the main arm too.
        own = table[writers == name].drop_duplicates(["task", "generation"], keep="last")
        for axes, column in zip(row, _COLUMNS, strict=True):
            for index, task, rows in by_task(own, tasks_of(table)):
                axes.plot(rows["generation"], rows[column], label=task, markevery=max(1, len(rows) // 8), **look(index))
            top = max(10, own[column].fillna(0).max()) if column in ("raw_length", "hashtags") else 1
            if own[column].isna().all():
                axes.text(0.5, 0.5, "texts not read", color=GREY, ha="center", transform=axes.transAxes)
            axes.set_ylim(-0.05 * top, 1.05 * top)
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    for top_axes, bottom_axes, title in zip(grid[0], grid[-1], _COLUMNS.values(), strict=True):
        top_axes.set_title(title)
        bottom_axes.set_xlabel("Generation")
    legend(figure)
    return figure
