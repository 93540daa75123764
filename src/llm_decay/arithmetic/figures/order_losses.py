"""The losses behind the order of the digits."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.run.hyperparameters import PLACES
from llm_decay.plotting.style import legend, look, panels


def draw(table: pd.DataFrame) -> Figure:
    arms = sorted(set(table["arm"]))
    note = f"A line for each of n = {table['seed'].nunique()} seeds. A guess has a loss of 2.30."
    columns = min(4, len(arms))
    figure, grid = panels(
        "Teacher-forced loss in each cell", note, -(-len(arms) // columns), columns, 2.4, sharex=True, sharey=True
    )
    for axes, arm in zip(grid.flat, arms, strict=False):
        for (place, _), rows in table[table["arm"] == arm].groupby(["measure", "seed"]):
            axes.plot(rows["step"], rows["loss"], color=look(PLACES.index(place))["color"], linewidth=0.8, label=place)
        axes.set(title=arm, ylim=(-0.05, 2.5))
    for axes in grid[-1]:
        axes.set_xlabel("Step")
    for axes in grid[:, 0]:
        axes.set_ylabel("Loss (nats)")
    legend(figure)
    return figure
