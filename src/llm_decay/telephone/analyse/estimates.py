"""The estimates of a run of ours."""

import pandas as pd

from llm_decay.core.tables import Tables
from llm_decay.stats.grouping import per_group
from llm_decay.stats.means import clustered_mean
from llm_decay.telephone.analyse.cells import ARM
from llm_decay.telephone.analyse.collapse import replies_table
from llm_decay.telephone.analyse.conclusions import conclude
from llm_decay.telephone.analyse.further import long_table, repeats_table
from llm_decay.telephone.analyse.likeness import similarity_table
from llm_decay.telephone.analyse.summaries import summarise

# Fitted to all other rows, so a run that grows changes it.
FITTED_ROWS = ("telephone_posterior",)


def analyse(rows: Tables) -> Tables:
    estimates = summarise(rows["telephone_texts"])
    estimates |= conclude(estimates.pop("telephone_moments"), rows.get("telephone_posterior"))
    if "telephone_pairs" in rows:
        estimates["telephone_similarity"] = similarity_table(rows["telephone_pairs"])
    return estimates | _of_own_chains(rows)


def _of_own_chains(rows: Tables) -> Tables:
    """The authors' release has none of these."""
    texts, found = rows["telephone_texts"], {}
    if "sha256" in texts:
        found["copies"] = replies_table(texts).drop(columns="start").groupby([*ARM, "task"], as_index=False).mean()
    for name, table in {"repeats": repeats_table, "long": long_table}.items():
        if (texts["experiment"] == name).any():
            found[name] = table(texts)
    if "telephone_meanings" in rows:
        found["meaning"] = per_group(
            rows["telephone_meanings"],
            ["model", "experiment", "arm", "task", "generation"],
            lambda cell: clustered_mean(cell["meaning"], cell["start"]).columns(),
        )
    return {f"telephone_{name}": table for name, table in found.items()}


def headline(estimates: Tables) -> pd.Series:
    attractors = estimates["telephone_attractors"].assign(measure="strength")
    return attractors.groupby(["model", "measure", "property"])["estimate"].mean()
