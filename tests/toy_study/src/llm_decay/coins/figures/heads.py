"""How often the coins land heads."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import counts, panels, whiskers


def draw(table: pd.DataFrame) -> Figure:
    figure, grid = panels("Heads", f"A 95% t interval over n = {counts(table)} seeds.", 1, 1)
    grid[0, 0].errorbar(["share of heads"], table["estimate"], yerr=whiskers(table), marker="o")
    return figure
