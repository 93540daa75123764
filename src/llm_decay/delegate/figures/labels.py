"""A judge's labels for compliance and for kinds of failure."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.delegate.figures.drawing import stacked
from llm_decay.delegate.score.labels import COMPLIANCE, FAILURES
from llm_decay.models.judging import UNPARSED
from llm_decay.plotting.style import panels

_PANELS = {"compliance": ("Was the request carried out?", COMPLIANCE), "failure": ("What went wrong?", FAILURES)}


def draw(table: pd.DataFrame) -> Figure:
    note = (
        f"Model-labelled by {', '.join(table['judge'].unique()) or 'a judge'}: {table['steps'].sum():,} labels, "
        "on equal samples from five bands of scores, so these are not shares of all steps."
    )
    figure, grid = panels("Compliance and failures", note, 2, 1, max(2.8, 0.25 * table["model"].nunique()))
    for axes, (question, (title, labels)) in zip(grid[:, 0], _PANELS.items(), strict=True):
        shares = table[table["question"] == question].pivot(index="model", columns="label", values="share")
        stacked(axes, shares, [*labels, UNPARSED])
        axes.set(title=title, xlabel="Share of the sample")
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), fontsize=8)
    return figure
