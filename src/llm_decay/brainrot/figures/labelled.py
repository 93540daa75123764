"""What a judge calls junk, by length and by popularity: the paper's Figure 2."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.plotting.style import look, panels, say_if_empty, whiskers


def draw(table: pd.DataFrame) -> Figure:
    once = table[table["against"] == "characters"]
    note = (
        f"Model-labelled by {table['judge'].iloc[0]}: {once['n'].sum():,} popular posts, and "
        f"{once['unparsed'].sum():,} more whose label could not be read. "
        "Each point is a fifth of the posts, with its 95% interval."
    )
    figure, grid = panels("Posts that the judge calls junk", note, 1, 2, sharey=True)
    for axes, (against, rows) in zip(grid[0], table.groupby("against"), strict=True):
        axes.errorbar(range(len(rows)), rows["estimate"], whiskers(rows), **look(0))
        say_if_empty(axes, rows)
        axes.set_xticks(range(len(rows)), [f"{middle:,.0f}" for middle in rows["median"]])
        axes.set(xlabel=f"Median {against}", xlim=(-0.5, len(rows) - 0.5), ylim=(-0.03, 1.03))
    grid[0, 0].set_ylabel("Share called junk")
    return figure
