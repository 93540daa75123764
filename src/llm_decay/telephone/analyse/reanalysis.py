"""The estimates of the reanalysis, from our summaries of the authors' release."""

import numpy as np
import pandas as pd

from llm_decay.core.tables import Tables
from llm_decay.telephone.analyse.attractors import AS_RELEASED, DESCRIBED, Fits
from llm_decay.telephone.analyse.conclusions import BRIEF, conclude
from llm_decay.telephone.score.release import summarise_release
from llm_decay.telephone.score.release_names import run_of

# The step that `verify --deep` runs again.
SUMMARISER = "telephone_release", summarise_release
STORED = ["stored_strength", "stored_position"]


def analyse(rows: Tables) -> Tables:
    moments = rows["telephone_moments"].drop(columns="receipt")
    estimates = conclude(moments, rows.get("telephone_posterior"))
    return estimates | {"attractors": _attractors(Fits(moments), rows["telephone_stored"])}


def _attractors(fits: Fits, stored: pd.DataFrame) -> pd.DataFrame:
    """Every run under its own name."""
    described = fits.rows(fits.select(DESCRIBED)).rename(columns={"estimate": "strength"})
    released = fits.values(AS_RELEASED).rename(
        columns={name: f"{name}_as_released" for name in ("strength", "position")}
    )
    table = described.merge(released)
    table["model"] = list(map(run_of, table["model"], table["experiment"], table["arm"]))
    table = table.merge(stored.drop(columns="receipt"), how="left")
    first = [*BRIEF, "strength", "position", "strength_as_released", "position_as_released"]
    others = ["outcome", "low", "high", "position_low", "position_high", "chains", *STORED]
    return with_gaps(table[[*first, *others]])


def with_gaps(table: pd.DataFrame) -> pd.DataFrame:
    """`gap` is how far our refit is from what is stored, relative to values above 1."""
    gaps = [
        (table[f"{name}_as_released"] - table[f"stored_{name}"]).abs() / table[f"stored_{name}"].abs().clip(lower=1)
        for name in ("strength", "position")
    ]
    return table.assign(gap=np.maximum(*gaps).round(8))
