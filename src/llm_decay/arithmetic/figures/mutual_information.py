"""Mutual information of model and data, over the training loss."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.run.hyperparameters import PLACES
from llm_decay.plotting.style import counts, curve, legend, look, panels


def draw(table: pd.DataFrame) -> Figure:
    note = (
        "Between a digit of the first operand and that of the sum; "
        "the thousands are held against the operand's hundreds, "
        f"given nothing. Dashed lines are the data's values.\nBands are 95% t intervals over n = {counts(table)} seeds."
    )
    arms = table["arm"].unique()
    figure, grid = panels("Mutual information", note, 3, len(arms), height=2.0, sharex="col", sharey="row")
    for column, arm in zip(grid.T, arms, strict=True):
        own = table[table["arm"] == arm]
        for axes, given in zip(column, ("next digit", "carry"), strict=False):
            for index, place in enumerate(PLACES):
                rows = own[(own["place"] == place) & (own["given"] == (given if index else "nothing"))]
                curve(axes, rows, "step", index, place)
                axes.axhline(rows["data"].mean(), linestyle="--", linewidth=0.9, color=look(index)["color"])
        losses = own.drop_duplicates("step")
        column[2].plot(losses["step"], losses["loss"], color="black")
        column[0].set_title(arm)
        column[2].set_xlabel("Step")
    for axes, label in zip(
        grid[:, 0], ("Given the next digit\n(nats)", "Given the carry\n(nats)", "Training loss"), strict=True
    ):
        axes.set_ylabel(label)
    legend(figure)
    return figure
