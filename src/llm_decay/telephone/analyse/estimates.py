"""The estimates of a run of ours."""

import pandas as pd

from llm_decay.core.tables import Tables
from llm_decay.telephone.analyse.conclusions import conclude
from llm_decay.telephone.analyse.likeness import similarity_table
from llm_decay.telephone.analyse.summaries import summarise

# Fitted to all other rows, so a run that grows changes it.
FITTED_ROWS = ("telephone_posterior",)


def analyse(rows: Tables) -> Tables:
    estimates = summarise(rows["telephone_texts"])
    estimates |= conclude(estimates.pop("telephone_moments"), rows.get("telephone_posterior"))
    if "telephone_pairs" in rows:
        estimates["telephone_similarity"] = similarity_table(rows["telephone_pairs"])
    return estimates


def headline(estimates: Tables) -> pd.Series:
    attractors = estimates["telephone_attractors"].assign(measure="strength")
    return attractors.groupby(["model", "measure", "property"])["estimate"].mean()
