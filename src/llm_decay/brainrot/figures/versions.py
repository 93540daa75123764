"""Llama's dose response in the two versions of the paper."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, counts, curve, legend, panels

_TITLES = {
    "arc_challenge_cot_acc": "ARC-Challenge, chain of thought",
    "ruler_overall": "RULER, all tasks",
    "ruler_cwe": "RULER, common words",
}


def draw(table: pd.DataFrame) -> Figure:
    note = (
        "The paper's own numbers for Llama 3 8B under M1, one run each. "
        f"The bands are 95% intervals over ARC's n = {counts(table)} items, "
        "and leave out the variation between runs.\nRULER's printed means allow none."
    )
    figure, grid = panels("Brain Rot: the two versions of the paper", note, 1, len(_TITLES), sharey=True)
    for axes, (metric, title) in zip(grid[0], _TITLES.items(), strict=True):
        rows = table[table["metric"] == metric]
        for index, (version, doses) in enumerate(rows[rows["intervention"] == "M1"].groupby("version")):
            curve(axes, doses, "junk_ratio", index, version)
        base = rows.loc[rows["intervention"] == "base", "estimate"].iloc[0]
        axes.axhline(base, color=GREY, linestyle="--", linewidth=1, label="no tweets")
        axes.set(title=title, xlabel="Junk, %", xticks=rows["junk_ratio"].dropna().unique())
    grid[0, 0].set_ylabel("Score")
    legend(figure)
    return figure
