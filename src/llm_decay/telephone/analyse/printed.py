"""The telephone paper's intervals, against the attractors that its release stores.

The paper fits an additive model with priors; here the same model is fitted by least squares. The release has
five of the paper's six models.
"""

from typing import Any

import pandas as pd

from llm_decay.core.tables import Tables
from llm_decay.stats.regression import additive_contrast

_TEMPERATURE = r"_Temp([\d.]+)$"


def audited(table: pd.DataFrame) -> pd.DataFrame:
    differences = (table["origin"] == "paper") & table["quantity"].str.endswith("_difference")
    return table[differences | table["quantity"].isin(["strength", "position"])]


def analyse(rows: Tables) -> Tables:
    printed = rows["telephone_printed"]
    stored = printed[printed["origin"] == "release"]
    stored = stored.assign(temperature=stored["model"].str.extract(_TEMPERATURE)[0].astype(float))
    main, heated = stored[stored["temperature"].isna()], stored[stored["temperature"].notna()]
    strengths, positions = (main[main["quantity"] == name] for name in ("strength", "position"))
    return {
        "telephone_strengths": _contrasts(
            printed[printed["quantity"] == "strength_difference"], strengths, ["task", "model", "property"]
        ),
        "telephone_positions": pd.concat(
            _contrasts(stated, positions[positions["property"] == name], ["task", "model"]).assign(property=name)
            for name, stated in printed[printed["quantity"] == "position_difference"].groupby("property")
        ),
        "telephone_temperature": heated.loc[
            heated["quantity"] == "strength", ["task", "property", "temperature", "value"]
        ],
    }


def _contrasts(stated: pd.DataFrame, cells: pd.DataFrame, factors: list[str]) -> pd.DataFrame:
    """Each difference that the paper prints and the release has both levels of."""
    found: list[dict[str, Any]] = []
    for row in stated.to_dict("records"):
        for factor in (factor for factor in factors if {row["level"], row["minus_level"]} <= set(cells[factor])):
            ours = additive_contrast(cells, "value", factors, factor, row["level"], row["minus_level"])
            low, high = ours.interval()
            middle = (row["ci95_low"] + row["ci95_high"]) / 2
            found.append(
                {
                    "factor": factor,
                    "level": row["level"],
                    "minus_level": row["minus_level"],
                    **ours.columns(),
                    "paper_low": row["ci95_low"],
                    "paper_high": row["ci95_high"],
                    "paper_middle": middle,
                    "middle_gap": abs(ours.value - middle),
                    "same_conclusion": _side(low, high) == _side(row["ci95_low"], row["ci95_high"]),
                }
            )
    return pd.DataFrame(found)


def _side(low: float, high: float) -> int:
    return int(low > 0) - int(high < 0)
