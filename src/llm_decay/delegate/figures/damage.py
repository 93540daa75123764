"""What was lost, by our four outcomes and by the split in the paper's Figure 7."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.delegate.figures.drawing import stacked
from llm_decay.plotting.style import legend, panels


def draw(table: pd.DataFrame) -> Figure:
    shares = table.pivot(index="model", columns="measure", values="estimate")
    note = (
        f"After each relay's last round trip: means over n = {max(table['n'], default=0)} environments; the table has "
        "intervals. Deletion is the shortfall in the number of records, and corruption is the rest of the loss."
    )
    figure, grid = panels("Deletion and corruption", note, 1, 2, max(2, 0.25 * len(shares) + 0.6), sharey=True)
    stacked(grid[0, 0], shares, ["missing", "altered", "invented"])
    stacked(grid[0, 1], shares, ["deletion", "corruption"], first=3)
    grid[0, 0].set(title="Record by record", xlabel="Share of all records")
    grid[0, 1].set(title="As the paper splits it", xlabel="Score lost")
    legend(figure)
    return figure
