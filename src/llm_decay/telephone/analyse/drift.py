"""How far the texts as a whole move along a chain. Regression to the mean moves each text, and leaves the whole."""

from dataclasses import replace
from typing import Any

import pandas as pd

from llm_decay.stats.estimate import Estimate
from llm_decay.telephone.analyse.attractors import DESCRIBED, Fits
from llm_decay.telephone.analyse.contrasts import complete_strata, over_strata, quantity_of

START, FIRST_REPLY = "start", "generation 1"
SHIFT = "squared shift"
MEAN = {"main": 1.0}


def since(fits: Fits, origin: str) -> Fits:
    """The main arm's cells at the last generation, with `origin` as their first values."""
    cells = fits.select(DESCRIBED).query("experiment == 'main'")
    by_text = fits.by_text[:, cells.index]
    if origin == FIRST_REPLY:
        _, _, first, _, _, squares = fits.by_text[:, fits.select(DESCRIBED, 1).query("experiment == 'main'").index]
        # No summary has the products of one text's chains. Only slopes need them, and those are then between texts.
        by_text[1], by_text[3], by_text[4] = first, squares, 0
    return fits.refitted(cells.reset_index(drop=True), by_text)


def scopes(cells: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Toxicity ends near 0 in almost every chain, so on a relative scale it would outweigh the rest."""
    others = cells[cells["property"] != "toxicity"]
    return {"all": cells, "all but toxicity": others, **dict(list(cells.groupby("property")))}


def drift_of(fits: Fits, quantity: str, strata: Any) -> Estimate:
    found = over_strata(fits, quantity_of(fits, quantity), strata, MEAN)
    # The true value is a square, so an estimate below 0 is no sign of an opposite effect.
    return replace(found, value=max(found.value, 0)) if quantity == SHIFT else found


def drift_table(fits: Fits) -> pd.DataFrame:
    """Each quantity's mean over cells."""
    found = []
    for origin in (START, FIRST_REPLY):
        own = since(fits, origin)
        for scope, cells in scopes(own.cells).items():
            # Properties have different units, which only `value` keeps.
            for quantity in (SHIFT, "spread", *(() if scope.startswith("all") else ("value",))):
                strata = complete_strata(cells, "experiment", MEAN, quantity_of(own, quantity))
                labels = {"since": origin, "quantity": quantity, "scope": scope}
                found.append(labels | drift_of(own, quantity, strata).columns() | {"cells": strata.size})
    return pd.DataFrame(found)
