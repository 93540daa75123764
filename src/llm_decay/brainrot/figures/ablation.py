"""All junk against none, for each way of choosing junk: the paper's Table 3."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.brainrot.figures.drawing import differences

_NAMES = {"m1": "M1: short and popular", "m2": "M2: judged junk", "length": "short", "popularity": "popular"}


def draw(table: pd.DataFrame) -> Figure:
    labelled = table.assign(label=table["intervention"].map(_NAMES))
    return differences(labelled, "All junk minus none", "Each kind of junk is set against its own control.")
