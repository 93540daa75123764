"""When each subskill of sorting goes from 10% to 90%."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import counts, legend, look, panels, whiskers


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"A bar runs from the mean first step at 10% to that at 90%, over n = {counts(table)} seeds; "
        "whiskers are 95% t "
        "intervals. A seed that never gets there counts at the last step."
    )
    arms, skills = table["arm"].unique(), ["length", *(f"digit {rank}" for rank in range(1, 5))]
    figure, grid = panels("Subskills of sorting", note, len(arms), 1, sharex=True)
    for axes, arm in zip(grid[:, 0], arms, strict=True):
        low, high = (
            table[(table["arm"] == arm) & (table["level"] == level)].set_index("skill").loc[skills]
            for level in (10, 90)
        )
        axes.barh(
            range(len(skills)),
            high["estimate"] - low["estimate"],
            0.5,
            low["estimate"],
            color=look(0)["color"],
            alpha=0.4,
        )
        for index, (ends, name) in enumerate([(low, "10%"), (high, "90%")]):
            y = np.arange(len(skills)) + 0.2 * (index - 0.5)
            axes.errorbar(ends["estimate"], y, xerr=whiskers(ends), linestyle="", label=name, **look(index))
        labels = [f"{skill}\n({count} censored)" if count else skill for skill, count in high["censored"].items()]
        axes.set_yticks(range(len(skills)), labels)
        axes.set(title=arm, xlabel="Step", ylim=(len(skills) - 0.5, -0.5), xlim=(0, None))
    legend(figure)
    return figure
