"""Which comes first, the tens or the units? Every run of the crossed design."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.run.hyperparameters import PLACES
from llm_decay.plotting.style import legend, look, panels


def draw(table: pd.DataFrame) -> Figure:
    note = (
        "Each thin line is one seed. "
        "From the teacher-forced loss: a digit is started once it is 0.05 nats under a guess, "
        "and learned at half of a guess. "
        "The output is reversed.\nA digit in the grey band did not get there within the "
        "budget. The counts are seeds with the tens first, with the units first, and with neither or a tie."
    )
    cells = table.sort_values(["layers", "optimiser", "prompt"], ascending=[False, True, False]).drop_duplicates("arm")
    arms, budget = list(cells["arm"]), table["budget"].max()
    figure, grid = panels("Tens or units first?", note, 1, 2, height=1 + 0.62 * len(arms), sharex=True, sharey=True)
    figure.set_figwidth(11)
    for axes, criterion in zip(grid[0], ("started", "learned"), strict=True):
        rows = table[table["criterion"] == criterion]
        seeds = rows.groupby("arm")["seed"]
        y = rows["arm"].map(arms.index) + 0.8 * ((seeds.rank() - 0.5) / seeds.transform("size") - 0.5)
        axes.hlines(y, 0, budget, "#E0E0E0", linewidth=0.5)
        axes.axvspan(1.02 * budget, 1.14 * budget, color="#EEEEEE", linewidth=0)
        for index, place in enumerate(PLACES[1:], start=1):
            axes.plot(rows[place].fillna(budget * (1.02 + 0.03 * index)), y, linestyle="", label=place, **look(index))
        for arm, runs in rows.groupby("arm"):
            tens, units = runs["tens_first"].sum(), runs["units_first"].sum()
            tally = f"tens {tens}\nunits {units}\nneither {len(runs) - tens - units}"
            axes.text(1.16 * budget, arms.index(arm), tally, va="center", fontsize=8)
        axes.set(title=criterion.capitalize(), xlabel="Step", xlim=(0, 1.36 * budget), xticks=np.linspace(0, budget, 6))
        axes.grid(False, axis="y")
    names = {"adamw": "AdamW", "muon": "Muon"}
    labels = [f"{cell.prompt}, {names[cell.optimiser]}\ndepth {cell.layers:g}" for cell in cells.itertuples()]
    grid[0, 0].set_yticks(range(len(arms)), labels)
    grid[0, 0].set_ylim(len(arms) - 0.5, -0.5)
    legend(figure)
    return figure
