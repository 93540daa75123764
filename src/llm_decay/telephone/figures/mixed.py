"""Chains in which two models take turns, between the chains of each alone (the paper's Figure S6)."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.telephone.figures.drawing import attractor_panels, short


def draw(table: pd.DataFrame) -> Figure:
    # Two models' names are too long for one tick.
    alone = table["experiment"] == "main"
    models = sorted({*table["model"], *table["arm"][~alone]})
    numbers = {model: str(number) for number, model in enumerate(models, start=1)}
    first = table["model"].map(numbers)
    named = table.assign(group=first.where(alone, first + ", " + table["arm"].map(numbers).astype(str)))
    pure, pairs = list(numbers.values()), sorted(set(named["group"][~alone]))
    key = "; ".join(f"{number} is {short(model)}" for model, number in numbers.items())
    return attractor_panels(named, "Mixed chains", [pure[0], *pairs, *pure[1:]], "Models, in turn", f"{key}.\n")
