"""From a chain to an attractor, on one cell (the paper's Figures 1 and S1)."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from llm_decay.plotting.style import GREY, PAPER, counts, legend, look, panels
from llm_decay.telephone.figures.drawing import LABELS, short


def draw(table: pd.DataFrame) -> Figure:
    cell, last = table.iloc[0], int(table["generation"].max())
    note = (
        f"The example is {cell['property']}, for {short(cell['model'])} on {cell['task']}. "
        f"A line or a point is the mean of the chains from one of n = {counts(table)} starting texts."
    )
    figure, grid = panels("The telephone game", note, 1, 3, height=3.2)
    sketch, trajectory, line = grid[0]
    _sketch(sketch, last)
    for _, text in table.groupby("start"):
        trajectory.plot(text["generation"], text["mean"], color=look(0)["color"], linewidth=0.7, alpha=0.6)
    trajectory.set(
        title="2. Measure each text", xlabel="Generation", ylabel=LABELS[cell["property"]], ylim=(-1.05, 1.05)
    )
    trajectory.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    ends, texts = np.array([-1, 1]), table.drop_duplicates("start")
    line.plot(ends, ends, "--", color=GREY, linewidth=0.8, label="no change")
    line.plot(texts["first"], texts["last"], linestyle="", **look(0))
    fitted = f"fit, slope {cell['slope']:.2f}" if pd.notna(cell["slope"]) else "no fit"
    line.plot(ends, cell["intercept"] + cell["slope"] * ends, color=look(1)["color"], label=fitted)
    line.plot([cell["position"]], [cell["position"]], label="attractor", **PAPER)
    line.set(title="3. Find the fixed point", xlabel="Starting text", ylabel=f"Generation {last}")
    line.set(xlim=(-1.05, 1.05), ylim=(-1.05, 1.05))
    legend(figure)
    return figure


def _sketch(axes: Any, last: int) -> None:
    axes.set(title="1. Pass a text along", xlim=(0, 1), ylim=(2.4, -0.4))
    axes.set_axis_off()
    box = {"boxstyle": "round,pad=0.5", "facecolor": "#EEF4F9", "edgecolor": look(0)["color"]}
    for row, name in enumerate(["Starting text", "Generation 1", f"Generation {last}"]):
        axes.text(0.35, row, name, ha="center", va="center", bbox=box)
    for row, step in enumerate(["instruction\nand model", "again, on the\nlast text alone"]):
        axes.annotate("", (0.35, row + 0.82), (0.35, row + 0.18), arrowprops={"arrowstyle": "->", "color": GREY})
        axes.text(0.41, row + 0.5, step, va="center", color=GREY)
