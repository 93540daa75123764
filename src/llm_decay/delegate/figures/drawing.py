"""What the study's figures share."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from matplotlib import colormaps

from llm_decay.models.judging import UNPARSED
from llm_decay.plotting.style import COLOURS


def stacked(axes: Any, shares: pd.DataFrame, parts: Sequence[str], first: int = 0) -> None:
    """A bar for each row, cut into the columns named in `parts`. Colours start at the `first`."""
    shares = shares.reindex(columns=parts).astype(float).fillna(0)
    colours = COLOURS if first + len(parts) <= len(COLOURS) else [colormaps["tab20"](index) for index in range(20)]
    starts = shares.cumsum(axis=1) - shares
    for index, part in enumerate(parts, start=first):
        colour = "#CCCCCC" if part in (UNPARSED, "no whole reply") else colours[index % 20]
        axes.barh(range(len(shares)), shares[part], left=starts[part], color=colour, label=part)
    axes.set(yticks=range(len(shares)), yticklabels=shares.index, xlim=(0, 1), ylim=(max(len(shares), 1) - 0.5, -0.5))
    axes.grid(False, axis="y")
