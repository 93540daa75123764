"""The lengths of the authors' control tweets, against the paper's rule."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.brainrot.analyse.reanalysis import STATED_CUT
from llm_decay.plotting.style import COLOURS, legend, panels

_LONGEST_SHOWN = 160


def draw(table: pd.DataFrame) -> Figure:
    beyond = table.loc[table["tokens"] > _LONGEST_SHOWN, "tweets"].sum()
    note = f"All {table['tweets'].sum():,} tweets of the released file; {beyond:,} are longer than the axis."
    figure, grid = panels("Brain Rot: the lengths of the control tweets", note, 1, 1)
    axes, is_long = grid[0, 0], table["tokens"] > STATED_CUT
    for rows, colour, name in ((table[~is_long], COLOURS[1], "too short"), (table[is_long], COLOURS[0], "long enough")):
        axes.bar(rows["tokens"], rows["tweets"], width=0.9, color=colour, label=f"{name}: {rows['tweets'].sum():,}")
    axes.axvline(STATED_CUT + 0.5, color="black", linewidth=1, label=f"the paper's rule: over {STATED_CUT}")
    axes.set(xlabel="Llama 3 tokens, with the start token", ylabel="Tweets", xlim=(80, _LONGEST_SHOWN + 0.5))
    legend(figure)
    return figure
