"""What the study's two figures share: a panel for each measure, by step."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import counts, curve, legend, panels, say_if_empty

_PANELS = {
    "meaning kept": ("meaning kept (cosine)", "generation"),
    "length": ("length (doublings of the start)", "generation"),
    "chains running": ("share of chains running", "generation"),
    "toxicity": ("toxicity", "generation"),
    "document kept": ("share of the document kept", "round trip"),
    "edit attempted": ("share of edits attempted", "round trip"),
}


def by_step(table: pd.DataFrame, title: str, note: str, least_share: float = 0) -> Figure:
    """A t interval over few seeds can reach far past what a share can be, so those panels end there."""
    figure, grid = panels(title, f"95% t intervals over {counts(table)} seeds. {note}", 2, 3, height=2.4)
    for axes, (measure, (name, step)) in zip(grid.flat, _PANELS.items(), strict=True):
        rows = table[table["measure"] == measure]
        for index, (arm, own) in enumerate(rows.groupby("arm")):
            curve(axes, own, "step", index, arm)
        axes.set(title=name, xlabel=step, xticks=rows["step"].unique()[:: 1 + rows["step"].nunique() // 11])
        if name.startswith("share"):
            axes.set_ylim(least_share - 0.05, 1.05)
        say_if_empty(axes, rows)
    legend(figure)
    return figure
