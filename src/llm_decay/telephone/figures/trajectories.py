"""Each starting text's own trajectory (the paper's Figures S9 and on)."""

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from llm_decay.telephone.figures.drawing import model_grid


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"A line for each of n = {table['start'].nunique()} starting texts: the mean of its chains, with one standard "
        "error where it has several. Purple lines start lowest, and yellow ones highest."
    )
    rows = table.assign(model=table["model"] + "\n" + table["task"])
    figure, grid = model_grid(rows, "Each starting text", note, "Generation", height=1.35, sharex=True)
    for axes, _, cell in grid:
        mean, se = (cell.pivot(index="start", columns="generation", values=name) for name in ("mean", "se"))
        colours, x = colormaps["viridis"](0.95 * mean.iloc[:, 0].rank(pct=True)), mean.columns.to_numpy()
        means, errors = mean.to_numpy(), se.fillna(0).to_numpy()
        bands = [
            np.column_stack([[*x, *x[::-1]], [*(y - error), *(y + error)[::-1]]])
            for y, error in zip(means, errors, strict=True)
        ]
        axes.add_collection(PolyCollection(bands, facecolors=colours, alpha=0.12, linewidths=0))
        axes.add_collection(LineCollection([np.column_stack([x, y]) for y in means], colors=colours, linewidths=0.7))
        axes.autoscale_view()
        axes.yaxis.set_major_locator(MaxNLocator(3))
    return figure
