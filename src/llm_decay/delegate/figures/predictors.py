"""Generic metrics, features of documents and kinds of edit, each against the score."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, look, panels, say_if_empty, whiskers

_PANELS = {
    "metric": ("Generic metrics", "Spearman's correlation"),
    "feature": ("Features of the document", "Cohen's d, top quarter against bottom"),
    "tag": ("Kinds of edit", "Point-biserial correlation"),
}


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"All models together, with 95% jackknife intervals over up to n = {table['n'].max()} environments. "
        "Features and kinds of edit use first round trips alone. A row with no point had nothing that varies."
    )
    figure, grid = panels("What goes with a high score", note, len(_PANELS), 1, 2.1)
    for axes, (kind, (title, label)) in zip(grid[:, 0], _PANELS.items(), strict=True):
        rows = table[table["kind"] == kind]
        axes.errorbar(rows["estimate"], range(len(rows)), xerr=whiskers(rows), linestyle="", **look(0))
        say_if_empty(axes, rows, "nothing varies")
        if kind != "feature":
            axes.set_xlim(-1.03, 1.03)
        axes.axvline(0, color=GREY, linewidth=0.8)
        axes.set(title=title, xlabel=label, yticks=range(len(rows)), yticklabels=rows["name"])
        axes.set_ylim(max(len(rows), 1) - 0.5, -0.5)
    return figure
