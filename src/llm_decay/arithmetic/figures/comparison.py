"""The error of each subskill of comparison."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.figures.drawing import SHARES, curve_panels
from llm_decay.arithmetic.run.hyperparameters import PLACES


def draw(table: pd.DataFrame) -> Figure:
    tests = table["test"]
    columns = {
        "Only one digit differs": tests.str.startswith("only "),
        "Leading digits shared": tests.str.endswith("shared"),
        "Shared, and the next differs": tests.str.endswith("differs"),
    }
    # The first digit that can differ.
    deciding = {f"only {place}": place for place in PLACES} | {"4 shared": "none: equal"}
    deciding |= {
        f"{shared} shared{rest}": place for shared, place in enumerate(PLACES) for rest in ("", ", next differs")
    }
    remark = "A curve is named after the first digit that can decide."
    rows = table.assign(series=tests.map(deciding))
    return curve_panels(rows, "Comparison", remark, "Error", columns, [*PLACES, "none: equal"], ylim=SHARES)
