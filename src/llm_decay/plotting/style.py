"""Colours, panels and curves that all figures share."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

# Okabe and Ito's colours, which colour-blind readers can tell apart. Each has a marker too, for print.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
MARKERS = "osD^vPX*"
GREY = "#666666"
# The paper's own value, wherever it stands beside ours.
PAPER: dict[str, Any] = {"marker": "o", "markersize": 8, "color": "black", "fillstyle": "none", "linestyle": ""}
# Over matplotlib's defaults, never the user's own settings, so that a figure's bytes are the same everywhere.
SETTINGS = {
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "font.size": 9,
    "grid.color": "#E8E8E8",
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "savefig.dpi": 150,
    # A name with dollar signs in it is not a formula.
    "text.parse_math": False,
}


def look(index: int) -> dict[str, Any]:
    """The colour and marker of the index-th series. No two of the first 56 share both."""
    return {"color": COLOURS[index % len(COLOURS)], "marker": MARKERS[index % len(MARKERS)], "markersize": 4}


def panels(title: str, note: str, rows: int, columns: int, height: float = 3.0, **shared: Any) -> tuple[Figure, Any]:
    """A figure with its title and a note on intervals and n, and its axes as a grid."""
    figure = Figure(figsize=(max(8.5, 2.7 * columns + 1.8), height * rows + 1.1), layout="constrained")
    figure.suptitle(title, fontsize=12, fontweight="bold")
    # Wrapping reads two dollar signs as a formula whatever parse_math says, so here they are escaped instead.
    figure.supxlabel(note.replace("$", r"\$"), fontsize=8, color=GREY, wrap=True, parse_math=True)
    return figure, figure.subplots(rows, columns, squeeze=False, **shared)


def curve(axes: Any, table: pd.DataFrame, x: str, index: int, label: str) -> None:
    """`estimate` against x, in a band from `low` to `high`."""
    style = look(index)
    axes.plot(table[x], table["estimate"], label=label, markevery=max(1, len(table) // 12), linewidth=1.4, **style)
    axes.fill_between(table[x], table["low"], table["high"], color=style["color"], alpha=0.13, linewidth=0)


def means_over_models(axes: Any, table: pd.DataFrame, x: str) -> None:
    """Each `series` with n = 1 is a model, drawn faintly behind the means."""
    for _, rows in table[table["n"] == 1].groupby("series"):
        axes.plot(rows[x], rows["estimate"], color="#BBBBBB", linewidth=0.7, label="one model")
    for index, (series, rows) in enumerate(table[table["n"] > 1].groupby("series")):
        curve(axes, rows, x, index, f"{series} (n = {counts(rows)})")


def whiskers(table: pd.DataFrame, value: str = "estimate", low: str = "low", high: str = "high") -> Any:
    """The interval's two lengths, as `errorbar` takes them."""
    return [(table[value] - table[low]).clip(lower=0), (table[high] - table[value]).clip(lower=0)]


def legend(figure: Figure) -> None:
    """One legend for all panels, beside them."""
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    figure.legend(list(entries.values()), list(entries), loc="outside right center")


def say_if_empty(axes: Any, rows: pd.DataFrame, why: str = "no usable reply") -> None:
    if rows["estimate"].isna().all():
        axes.text(0.5, 0.5, why, transform=axes.transAxes, ha="center", color=GREY, backgroundcolor="white")


def counts(table: pd.DataFrame) -> str:
    """n as a note shows it: 12, or 9 to 12."""
    least, most = int(table["n"].min()), int(table["n"].max())
    return f"{most:,}" if least == most else f"{least:,} to {most:,}"
