"""Tables that claims read, made on demand from a run's rows or from our summaries of the authors' release."""

import pandas as pd

from llm_decay.core.derived import Derived
from llm_decay.stats.effects import adjust
from llm_decay.stats.estimate import Estimate
from llm_decay.telephone.analyse.attractors import DESCRIBED, Fits
from llm_decay.telephone.analyse.cells import cells_of
from llm_decay.telephone.analyse.collapse import replies_table
from llm_decay.telephone.analyse.drift import drift_table
from llm_decay.telephone.analyse.further import agreements_table
from llm_decay.telephone.analyse.moments import moments_table


def fits_of(tables: Derived) -> Fits:
    return Fits(tables["telephone_moments"].drop(columns="receipt", errors="ignore"))


def corrected(contrasts: pd.DataFrame) -> pd.DataFrame:
    rows = contrasts[["estimate", "se", "df", "n"]].itertuples(index=False)
    p = pd.Series([Estimate(*row).p for row in rows], contrasts.index, dtype=float)
    return contrasts.assign(p_holm=p.groupby(contrasts["scope"]).transform(adjust))


def _differences(tables: Derived) -> pd.DataFrame:
    """In position, between each two models and each two tasks, with Holm's correction within each property."""
    contrasts = tables["telephone_contrasts"]
    positions = contrasts[(contrasts["version"] == DESCRIBED) & (contrasts["quantity"] == "position")]
    return corrected(positions[positions["factor"].isin(["model", "task"])])


TABLES = {
    "telephone_moments": lambda tables: moments_table(cells_of(tables["telephone_texts"])),
    "telephone_drift": lambda tables: drift_table(tables.once(fits_of)),
    "telephone_differences": _differences,
    "telephone_replies": lambda tables: replies_table(tables["telephone_texts"]),
    "telephone_agreements": lambda tables: agreements_table(tables["telephone_texts"]),
}
