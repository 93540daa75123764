"""The other digits, when one is randomised or left out of the loss."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.figures.drawing import digit_panels


def draw(table: pd.DataFrame) -> Figure:
    return digit_panels(table, "Addition with one digit randomised or masked")
