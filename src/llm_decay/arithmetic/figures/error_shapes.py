"""Histograms of truth minus prediction on each plateau, with normal fits."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, look, panels


def draw(table: pd.DataFrame) -> Figure:
    note = (
        "A test is on a plateau if 90% of its errors lie within the panel's range, and under 60% within the next. "
        "The curve is the normal with the histogram's mean and deviation."
    )
    arms, ranges = table["arm"].unique(), sorted(set(table["range"]), reverse=True)
    figure, grid = panels("The shape of the errors in addition", note, len(arms), len(ranges), height=2.5)
    for (arm, reach), rows in table.groupby(["arm", "range"]):
        axes, fit = grid[list(arms).index(arm), ranges.index(reach)], rows.iloc[0]
        axes.set(
            xlim=(-reach, reach), xlabel="Truth minus prediction", yticks=[], ylabel=arm if reach == ranges[0] else ""
        )
        if not fit["tests"]:
            axes.text(0.5, 0.5, "not reached", color=GREY, ha="center", transform=axes.transAxes)
            continue
        axes.bar(rows["error"], rows["density"], rows["error"].diff().max(), color=look(0)["color"], alpha=0.5)
        x = np.linspace(-reach, reach, 201)
        normal = np.exp(-(((x - fit["mean"]) / fit["deviation"]) ** 2) / 2) / (fit["deviation"] * np.sqrt(2 * np.pi))
        axes.plot(x, normal, color=look(1)["color"])
        axes.set_title(
            f"Steps {fit['first_step']:,.0f} to {fit['last_step']:,.0f}, n = {fit['n']} seeds\n"
            f"mean {fit['mean']:.1f}, deviation {fit['deviation']:.1f}"
        )
    return figure
