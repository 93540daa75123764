"""The paper's Bayesian intervals (its Tables 2 to 12) under two priors, beside the jackknife's."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import GREY, counts, legend, look, panels, whiskers
from llm_decay.telephone.figures.drawing import dodged, short
from llm_decay.telephone.score.properties import properties_in


def draw(table: pd.DataFrame) -> Figure:
    version = table["version"].iloc[0]
    rows = table[(table["version"] == version) & table["estimate"].notna()]
    note = (
        f"95% intervals, from attractors {version}. The authors' priors are Normal(0, 1) whatever the outcome's units; "
        "scaled ones are the same on the standardised outcome.\nBoth treat each cell as exact and independent "
        f"(n = {counts(table)} cells). The jackknife resamples starting texts instead, and may run off a panel."
    )
    names = list(rows["contrast"].unique())
    scopes = ["all", *properties_in(table["scope"])]
    figure, grid = panels(
        "Differences under each prior", note, 1, len(scopes), height=1.5 + 0.3 * len(names), sharey=True
    )
    for axes, scope in zip(grid[0], scopes, strict=True):
        axes.set_title("Strength" if scope == "all" else f"Position: {scope}")
        axes.axvline(0, color=GREY, linewidth=0.8)
        for index, (priors, fitted) in enumerate(rows[rows["scope"] == scope].groupby("priors")):
            y = dodged(fitted, "contrast", names, index, 3)
            label = {"authors": "authors' priors", "scaled": "scaled priors"}[priors]
            axes.errorbar(fitted["estimate"], y, xerr=whiskers(fitted), linestyle="", label=label, **look(index))
        axes.set_xlim(axes.get_xlim())
        sound = rows[rows["scope"] == scope].drop_duplicates("contrast")
        errors = whiskers(sound, "jackknife", "jackknife_low", "jackknife_high")
        y = dodged(sound, "contrast", names, 2, 3)
        axes.errorbar(sound["jackknife"], y, xerr=errors, linestyle="", label="jackknife", **look(2))
        if sound.empty:
            reasons = table.loc[table["scope"] == scope, "outcome"].unique()
            axes.text(0.5, 0.5, f"Not fitted:\n{', '.join(reasons)}", ha="center", transform=axes.transAxes)
    grid[0, 0].set_yticks(range(len(names)), [short(name).replace(" - ", " minus ") for name in names])
    grid[0, 0].invert_yaxis()
    legend(figure)
    return figure
