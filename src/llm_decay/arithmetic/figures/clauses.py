"""Extended-GSM: accuracy as clauses are added."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import legend, means_over_models, panels


def draw(table: pd.DataFrame) -> Figure:
    note = "The authors' released counts, 50 questions a point. Bands are 95% t intervals over models."
    figure, grid = panels("Shattered Compositionality: accuracy on Extended-GSM", note, 1, 1, height=3.6)
    means_over_models(grid[0, 0], table, "clauses")
    grid[0, 0].set(xlabel="Added clauses", ylabel="Accuracy, %", ylim=(0, 100))
    legend(figure)
    return figure
