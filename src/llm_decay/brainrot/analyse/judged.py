"""The estimates that rest on a judge's labels: M2's classes, and the faults in reasoning."""

import math
from typing import Any

import numpy as np
import pandas as pd
from statsmodels.stats.inter_rater import cohens_kappa

from llm_decay.brainrot.analyse.measures import ARM, level
from llm_decay.brainrot.prepare.settings import KINDS, LABELS
from llm_decay.brainrot.score.grading import FAULTS
from llm_decay.models.judging import UNPARSED
from llm_decay.stats.grouping import per_group
from llm_decay.stats.means import rate

_BINS = 5
# The paper's name for the first three faults together.
SKIPPING = "thought_skipping"


def fault_values(faults: pd.DataFrame, answers: pd.DataFrame) -> pd.DataFrame:
    """A row for each reply and fault, in points, with whether its answer was right. A writer's own labels stay out."""
    keys = [*LABELS, "loop", "round", "task", "item"]
    labels = faults[~faults["own"]].merge(answers[[*keys, "score"]], on=keys)
    labels[SKIPPING] = labels[FAULTS[:3]].max(axis=1)
    labels["answers"] = labels["score"].map({1: "right", 0: "wrong"}).fillna("not marked")
    long = labels.melt([*keys, "answers"], [*FAULTS, SKIPPING], "fault")
    return long.assign(value=100 * long["value"], scale="points")


def failures(values: pd.DataFrame) -> pd.DataFrame:
    """Each fault's share of the wrong answers, and of the right ones, which the paper did not classify."""

    def share(group: pd.DataFrame) -> dict[str, Any]:
        return level(group) | {"replies": group["value"].count(), "unlabelled": group["value"].isna().sum()}

    return per_group(values, [*ARM, "loop", "round", "answers", "fault"], share)


def junk_by_bin(labels: pd.DataFrame) -> pd.DataFrame:
    """The share that the judge calls junk, in fifths of the posts by length and by popularity."""
    posts = labels[labels["reference"].isna()]
    long = posts.melt(["judge", "label"], ["characters", "popularity"], "against")
    long["bin"] = long.groupby("against")["value"].transform(lambda values: np.ceil(values.rank(pct=True) * _BINS))

    def share(group: pd.DataFrame) -> dict[str, Any]:
        junk, unparsed = ((group["label"] == label).sum() for label in ("junk", UNPARSED))
        nothing = dict.fromkeys(["estimate", "low", "high"], math.nan) | {"n": 0, "unit": "items"}
        found = rate([junk], [len(group) - unparsed]) if unparsed < len(group) else nothing
        return {"median": group["value"].median(), **found, "unparsed": unparsed}

    return per_group(long, ["judge", "against", "bin"], share)


def label_checks(labels: pd.DataFrame) -> pd.DataFrame:
    """The correlations of the paper's Figure 2, on log scales, and agreement with the reference labels, if any."""
    parsed = labels[labels["label"] != UNPARSED]
    posts, checked = parsed[parsed["reference"].isna()], parsed.dropna(subset="reference")
    columns = np.log(posts[["characters", "popularity"]].astype(float)).assign(quality=posts["label"] == "control")
    correlations = columns.corr()
    checks = {
        "labelled": len(parsed),
        "unparsed": len(labels) - len(parsed),
        "r_length_quality": correlations.loc["characters", "quality"],
        "r_popularity_quality": correlations.loc["popularity", "quality"],
        "r_length_popularity": correlations.loc["characters", "popularity"],
    }
    if len(checked):
        counts = pd.crosstab(checked["reference"], checked["label"]).reindex(index=KINDS, columns=KINDS, fill_value=0)
        with np.errstate(all="ignore"):
            kappa = cohens_kappa(counts.to_numpy(), return_results=False)
        checks |= {"agreement_percent": 100 * (checked["reference"] == checked["label"]).mean(), "kappa": kappa}
    return pd.DataFrame(checks.items(), columns=["name", "value"])
