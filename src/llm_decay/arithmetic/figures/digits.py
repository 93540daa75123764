"""Error per digit by step, plain beside reversed, over the teacher-forced loss."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.settings import PLACES
from llm_decay.plotting.style import counts, curve, legend, look, panels


def draw(table: pd.DataFrame) -> Figure:
    formats = table["format"].unique()
    note = (
        f"95% intervals over n = {counts(table)} {table['unit'].iloc[0]}. "
        "A guess at a digit below the thousands has error 0.9 and loss 2.30."
    )
    figure, grid = panels(
        "Four-operand addition, digit by digit", note, 2, len(formats), height=2.4, sharex=True, sharey="row"
    )
    for (upper, lower), format in zip(grid.T, formats, strict=True):
        for index, place in enumerate(PLACES):
            rows = table[(table["format"] == format) & (table["place"] == place)]
            curve(upper, rows, "step", index, place)
            lower.plot(rows["step"], rows["loss"], markevery=max(1, len(rows) // 12), **look(index))
        upper.set(title=f"{format} output", ylim=(-0.03, 1.03))
        lower.set_xlabel("Step")
    grid[0, 0].set_ylabel("Error, free-running")
    grid[1, 0].set_ylabel("Loss, teacher-forced (nats)")
    legend(figure)
    return figure
