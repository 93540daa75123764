"""Extended-GSM: accuracy as clauses are added, in the authors' released results."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.figures.marks import line_look
from llm_decay.core.plurals import counted
from llm_decay.plotting.style import GREY, NO_OTHERS, SINGLE, Others, counts, legend, look, panels

# The least distance between two models' names, in points of accuracy.
_APART = 3.6


def draw(table: pd.DataFrame, others: Others = NO_OTHERS) -> Figure:
    each, means = table[table["n"] == 1].sort_values("clauses", kind="stable"), table[table["n"] > 1]
    ends = each.groupby("series")["estimate"].agg(["first", "last"])
    falls, (fewest, most) = (ends["last"] < ends["first"]).sum(), table["clauses"].agg(["min", "max"])
    title = (
        f"In {falls} of {counted(len(ends), 'model')}, accuracy is lower with {most} added clauses than with {fewest}"
    )
    note = "The authors' released counts on Extended-GSM, where all models answer the same questions."
    if len(means):
        note += f" Whiskers are 95% t intervals over n = {counts(means)} models, and hold for those questions only."
    figure, grid = panels(title, note, 1, 1, height=3.8)
    axes, models = grid[0, 0], others.get("arithmetic_models")
    unreported = set() if models is None else set(models.loc[~models["reported"], "model"])
    for model, rows in each.groupby("series"):
        apart = {"linestyle": "--", "label": "one model, not reported"} if model in unreported else {}
        axes.plot(rows["clauses"], rows["estimate"], **SINGLE | {"label": "one model"} | apart)
    for index, (series, rows) in enumerate(reversed(list(means.groupby("series")))):
        x = rows["clauses"] + 0.06 * (index - 0.5)
        axes.plot(x, rows["estimate"], label=f"mean of {series} (n = {counts(rows)})", **line_look(index))
        axes.vlines(x, rows["low"], rows["high"], look(index)["color"], linewidth=1)
    _name_models(axes, ends["last"], table["clauses"].max())
    axes.set(xlabel="Clauses added to the problem", ylabel="Right answers (%)", ylim=(-2, 100))
    axes.set_xticks(sorted(set(table["clauses"])))
    axes.set_xlim(table["clauses"].min() - 0.2, table["clauses"].max() + 0.15)
    legend(figure, 2)
    return figure


def _name_models(axes: Any, last: pd.Series, x: float) -> None:
    y = -_APART
    for model, accuracy in last.sort_values(kind="stable").items():
        y = max(accuracy, y + _APART)
        axes.plot([x + 0.06, x + 0.3], [accuracy, y], color="#DDDDDD", linewidth=0.5, clip_on=False)
        axes.text(x + 0.33, y, model, va="center", fontsize=7, color=GREY)
