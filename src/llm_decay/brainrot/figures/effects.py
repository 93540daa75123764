"""The paper's Figure 3, recalculated from its tables."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.brainrot.analyse.effect_sizes import BAR
from llm_decay.plotting.style import GREY, PAPER, counts, legend, look, panels, whiskers

_TITLES = {"M1": "M1: short and popular", "M2": "M2: judged to be junk"}


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"All junk against none, over n = {counts(table)} models, with 95% t intervals. "
        f"The grey band is below the paper's bar of {BAR}.\n"
        "v2 takes Llama's corrected numbers and keeps v1's for the three Qwen models."
    )
    figure, grid = panels(
        "Brain Rot: effect sizes recalculated from the printed tables", note, 1, 2, height=5, sharex=True, sharey=True
    )
    metrics = list(table["metric"].unique())
    for axes, (intervention, title) in zip(grid[0], _TITLES.items(), strict=True):
        axes.axvspan(-BAR, BAR, color=GREY, alpha=0.12, linewidth=0)
        axes.axvline(0, color=GREY, linewidth=0.8)
        for index, (version, rows) in enumerate(table[table["intervention"] == intervention].groupby("version")):
            y = rows["metric"].map(metrics.index) + 0.3 * index - 0.1
            spread = whiskers(rows, "g_paired", "g_low", "g_high")
            axes.errorbar(
                rows["g_paired"],
                y,
                xerr=spread,
                linestyle="",
                linewidth=1,
                label=f"{version}, recovered formula",
                **look(index),
            )
            axes.plot(
                rows["g_textbook"],
                y,
                "|",
                color=look(index)["color"],
                markersize=9,
                markeredgewidth=1.8,
                label=f"{version}, textbook formula",
            )
            axes.plot(rows["g_drawn"], y, label="as drawn in the paper", **PAPER)
        axes.set(title=title, xlabel="Hedges' g")
    grid[0, 0].set_yticks(range(len(metrics)), [metric.replace("_", " ") for metric in metrics])
    grid[0, 0].invert_yaxis()
    legend(figure)
    return figure
