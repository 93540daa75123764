"""Each property by generation, and its attractor."""

import pandas as pd

from llm_decay.models.statuses import status_shares
from llm_decay.stats.grouping import per_group
from llm_decay.stats.means import clustered_mean
from llm_decay.tables import Tables
from llm_decay.telephone.attractors import fit_attractor
from llm_decay.telephone.properties import PROPERTIES

_CELL = ["model", "task", "property"]


def analyse(rows: Tables) -> Tables:
    texts = rows["telephone_texts"]
    scores = texts.melt(["model", "task", "start", "repeat", "generation"], PROPERTIES, "property", "value")
    chains = scores.pivot(index=[*_CELL, "start", "repeat"], columns="generation", values="value")
    # A chain that ended early has no last value, and is left out of the fit.
    ends = pd.DataFrame({"first": chains[0], "last": chains[texts["generation"].max()]}).reset_index()
    return {
        "telephone_generations": per_group(
            scores,
            [*_CELL, "generation"],
            lambda cell: clustered_mean(cell["value"], cell["start"]).columns(),
        ),
        "telephone_attractors": per_group(
            ends, _CELL, lambda cell: fit_attractor(cell["first"], cell["last"], cell["start"])
        ),
        "telephone_statuses": status_shares(texts, ["model", "task"]),
    }


def headline(estimates: Tables) -> pd.Series:
    attractors = estimates["telephone_attractors"].assign(measure="strength")
    return attractors.groupby(["model", "measure", "property"])["estimate"].mean()
