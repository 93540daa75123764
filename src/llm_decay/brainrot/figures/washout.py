"""Does more tuning, or clean text, undo the junk? The paper's Figure 7."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.brainrot.figures.drawing import measure_panels, series_of
from llm_decay.plotting.style import legend, whiskers


def draw(table: pd.DataFrame) -> Figure:
    ordered = table.sort_values(["variant", "amount", "experiment"], na_position="first")
    labels = list(dict.fromkeys(map(_label, ordered.itertuples())))
    note = "The junk arm, then tuned on more instructions, or pre-trained on clean tokens and tuned as before."
    figure, drawn = measure_panels(ordered, "Washing the junk out", note, 0.8 + 0.22 * len(labels), sharey=True)
    for axes, of_measure in drawn:
        for place, rows, style in series_of(of_measure, list(table["model"].unique()), "model"):
            y = [labels.index(_label(row)) + 0.6 * place for row in rows.itertuples()]
            axes.errorbar(rows["estimate"], y, xerr=whiskers(rows), linestyle="", **style)
            for base in rows.loc[rows["experiment"] == "base", "estimate"]:
                axes.axvline(base, color=style["color"], linewidth=0.8, linestyle=":")
        axes.set(yticks=range(len(labels)), yticklabels=labels, ylim=(len(labels) - 0.5, -0.5))
    legend(figure)
    return figure


def _label(row: pd.Series) -> str:
    if row.experiment != "washout":
        return "base" if row.experiment == "base" else "junk"
    return f"{row.amount:,.0f} {'instructions' if row.variant == 'tuning' else f'{row.variant} tokens'}"
