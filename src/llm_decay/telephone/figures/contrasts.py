"""Differences in strength, under each way of computing it."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, counts, legend, look, panels, whiskers
from llm_decay.telephone.figures.drawing import dodged, short


def draw(table: pd.DataFrame) -> Figure:
    shown = table[(table["quantity"] == "strength") & (table["scope"] == "all")]
    shown = shown[shown["factor"].isin(["task", "property", "model"])]
    note = (
        f"95% jackknife intervals over n = {counts(shown)} starting texts, with every attractor fitted again each "
        "time. They may run off the panel.\nThe release regresses length on generation 1, and takes 1 - |slope| as "
        "strength; 'from generation 1' and 'absolute slope' each make one of these two changes."
    )
    figure, grid = panels("Differences in attractor strength", note, 1, 1, height=1 + 0.5 * shown["contrast"].nunique())
    axes, names = grid[0, 0], list(shown["contrast"].unique())
    # A run in which nothing was refused or cut off has versions that only repeat the first.
    versions = [rows for _, rows in shown.groupby("version", sort=False)]
    first = versions[0]["estimate"].to_numpy()
    versions = [versions[0], *(rows for rows in versions[1:] if not np.array_equal(rows["estimate"], first))]
    for index, rows in enumerate(versions):
        y = dodged(rows, "contrast", names, index, len(versions))
        label = rows["version"].iloc[0]
        axes.errorbar(rows["estimate"], y, xerr=whiskers(rows), linestyle="", linewidth=1, label=label, **look(index))
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.set_yticks(range(len(names)), [short(name).replace(" - ", " minus ") for name in names])
    axes.set(ylim=(len(names) - 0.5, -0.5), xlim=np.clip(axes.get_xlim(), -1.2, 1.2), xlabel="Difference in strength")
    legend(figure)
    return figure
