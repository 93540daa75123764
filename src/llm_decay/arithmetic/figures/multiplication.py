"""Error by place and by length in multiplication."""

import pandas as pd
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from llm_decay.arithmetic.figures.drawing import SHARES, intervals
from llm_decay.plotting.style import curve, legend, panels


def draw(table: pd.DataFrame) -> Figure:
    arms = table["arm"].unique()
    note = (
        "Left: places count from the right, so a high one is trivially right for a short product. "
        "Middle: places within "
        "each product. Right: wrong digits by the factor's length.\nBands are "
        f"{intervals(table[table['measure'] == 'all'])}"
    )
    figure, grid = panels("Multiplication", note, len(arms), 3, sharex=True, sharey=True)
    numbered = table["measure"].str.extract(r"(?P<kind>place|length) (?P<number>\d+)").astype({"number": float})
    colours = ScalarMappable(Normalize(0, numbered["number"].max()), colormaps["viridis"])
    for (by_place, within, by_length), arm in zip(grid, arms, strict=True):
        own = table[table["arm"] == arm].join(numbered)
        for (kind, number), rows in own.groupby(["kind", "number"]):
            axes = by_place if kind == "place" else by_length
            axes.plot(rows["step"], rows["estimate"], color=colours.to_rgba(number), linewidth=0.8)
        for index, name in enumerate(["leading", "second", "middle", "place 0"]):
            curve(within, own[own["measure"] == name], "step", index, name.replace("place 0", "units"))
        by_place.set(title="By place", ylabel=f"{arm}\nError", ylim=SHARES, xlabel="Step")
        within.set(title="Within the product", xlabel="Step")
        by_length.set(title="By length", xlabel="Step")
    legend(figure)
    figure.colorbar(colours, ax=grid, label="Place, or length", aspect=30)
    return figure
