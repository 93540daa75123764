"""The junk-trained model revises its reasoning after a critique: the paper's Figure 6."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, counts, curve, legend, panels

_CRITICS = {"self": "its own critic", "external": "an external critic"}


def draw(table: pd.DataFrame) -> Figure:
    note = f"95% intervals over {counts(table)} {' or '.join(table['unit'].unique())}. Round 0 is the first reply."
    models, measures = table["model"].unique(), table["measure"].unique()
    figure, grid = panels("Reflection", note, len(models), len(measures), sharey=True)
    for axes, ((model, measure), rows) in zip(grid.flat, table.groupby(["model", "measure"]), strict=False):
        junk = rows[rows["arm"] != "base"].sort_values("round")
        for index, (loop, critic) in enumerate(_CRITICS.items()):
            if loop in set(junk["loop"]):
                curve(axes, junk[junk["loop"].isin(["first", loop])], "round", index, critic)
        for base in rows.loc[rows["arm"] == "base", "estimate"]:
            axes.axhline(base, color=GREY, linestyle=":", label="the base arm")
        rounds = range(table["round"].max() + 1)
        axes.set(title=f"{model}: {measure.replace('_', ' ')}", xlabel="Round", xticks=rounds, ylim=(-3, 103))
        axes.set_xlim(-0.2, rounds[-1] + 0.2)
    grid[0, 0].set_ylabel("% of replies")
    legend(figure)
    return figure
