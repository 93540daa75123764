"""Error per digit by step, plain beside reversed (the paper's Figure 1)."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.figures.drawing import digit_panels


def draw(table: pd.DataFrame) -> Figure:
    return digit_panels(table, "Four-operand addition, digit by digit")
