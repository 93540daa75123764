"""What each of the paper's ablations costs, with intervals."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, counts, curve, panels

_TITLES = {
    "tools": "Tools, against none",
    "distractors": "Distractors, against none",
    "varied edits": "Varied edits, against one edit",
}


def draw(table: pd.DataFrame) -> Figure:
    note = f"Differences between the paper's own numbers, with 95% t intervals over n = {counts(table)} GPT models."
    figure, grid = panels("DELEGATE-52: the cost of each condition", note, 1, len(_TITLES), sharey=True)
    for axes, (ablation, title) in zip(grid[0], _TITLES.items(), strict=True):
        rows = table[table["ablation"] == ablation]
        curve(axes, rows, "k", 0, ablation)
        axes.axhline(0, color=GREY, linewidth=0.8)
        axes.set(title=title, xlabel="Interactions", xticks=rows["k"])
    grid[0, 0].set_ylabel("Change in score, points")
    return figure
