"""Whether mutual information moves when accuracy does. Any two curves that rise correlate, so this takes changes."""

import numpy as np
import pandas as pd

CURVE = ["arm", "seed", "place", "given"]
# Of a guess at a digit.
_CHANCE = 0.1


def curves_table(information: pd.DataFrame, errors: pd.DataFrame) -> pd.DataFrame:
    """From the first test after training began. `skill` is 0 for a guess and 1 for no error.

    `bias` is what the plug-in estimator adds for a model that is always right, by Miller and Madow's formula.
    """
    tests = errors[(errors["test"] == "test") & (errors["step"] > 0)].rename(columns={"measure": "place"})
    rows = information.merge(
        tests[["arm", "seed", "step", "place", "errors", "examples"]],
        on=["arm", "seed", "step", "place"],
        suffixes=("", "_tested"),
    )
    # A carry, like the thousands of a sum of four numbers, has four values.
    has_ten = (rows["given"] == "next digit") & (rows["place"] != "hundreds")
    conditions = np.select([rows["given"] == "nothing", has_ten], [1, 10], 4)
    skill = (1 - rows["errors"] / rows["examples_tested"] - _CHANCE) / (1 - _CHANCE)
    curves = rows[[*CURVE, "step", "value"]].assign(skill=skill, bias=9 * 9 * conditions / (2 * rows["examples"]))
    return curves.sort_values([*CURVE, "step"], ignore_index=True)


def unbiased(curves: pd.DataFrame) -> pd.Series:
    """The bias grows as the model grows sure, so by itself it would track accuracy."""
    return curves["value"] - curves["bias"] * curves["skill"].clip(lower=0)


def changes_table(curves: pd.DataFrame) -> pd.DataFrame:
    """The correlation of the two curves' changes from test to test."""
    both, found = np.column_stack([unbiased(curves), curves["skill"]]), []
    for curve, rows in curves.groupby(CURVE).indices.items():
        changes = np.diff(both[rows], axis=0)
        varies = len(changes) > 2 and np.ptp(changes, axis=0).all()
        found.append((*curve, np.corrcoef(changes.T)[0, 1] if varies else np.nan))
    return pd.DataFrame(found, columns=[*CURVE, "correlation"])
