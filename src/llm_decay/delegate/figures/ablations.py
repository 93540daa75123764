"""What each condition changes, as in the paper's Tables 3, 5, 7 and A1."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from llm_decay.plotting.style import GREY, counts, curve, panels, say_if_empty


def draw(table: pd.DataFrame) -> Figure:
    table = table.assign(**{column: 100 * table[column] for column in ("estimate", "low", "high")})
    note = f"Differences within an environment, with 95% t intervals over n = {counts(table)} environments."
    ablations = table.groupby("ablation")
    figure, grid = panels("The cost of each condition", note, len(ablations), 1, 2.1)
    for axes, (ablation, rows) in zip(grid[:, 0], ablations, strict=True):
        for index, ((model, condition), series) in enumerate(rows.groupby(["model", "condition"])):
            curve(axes, series, "interaction", index, f"{model}, {condition}")
        say_if_empty(axes, rows, "no round trip ended in both conditions")
        axes.axhline(0, color=GREY, linewidth=0.8)
        against = ", ".join(map(str, rows["against"].unique()))
        axes.set(title=f"{ablation}: against {against}", ylabel="Change in score, points")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), fontsize=8)
    grid[-1, 0].set_xlabel("Interaction")
    return figure
