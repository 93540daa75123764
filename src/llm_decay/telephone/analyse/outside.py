"""The tables that claims read, from scores that other code wrote."""

import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.core.tables import Tables
from llm_decay.outside.layout import (
    LABEL,
    NAME,
    NUMBER,
    SHARE,
    STATUS,
    UNNAMED,
    WHOLE,
    Column,
    Layout,
    Scores,
    filled,
    is_complete,
)
from llm_decay.telephone.analyse.attractors import Fits
from llm_decay.telephone.analyse.cells import cells_of
from llm_decay.telephone.analyse.contrasts import contrasts_table
from llm_decay.telephone.analyse.moments import moments_table
from llm_decay.telephone.prepare.arms import SIDE_TABLES
from llm_decay.telephone.score.authors_output import authors_output
from llm_decay.telephone.score.properties import PROPERTIES, properties_in

__all__ = ["LAYOUTS", "analyse", "authors_output"]
LAYOUTS = [
    Layout(
        "telephone_texts",
        dict.fromkeys(["model", "arm", "task", "start", "sha256"], NAME)
        | dict.fromkeys([*PROPERTIES, "temperature"], NUMBER)
        | {"toxicity": SHARE, "positivity": Column("number", -1, 1), "length": WHOLE}
        | {"repeat": LABEL, "generation": Column("whole", 0, 10_000)}
        | {"experiment": Column(choices=("main", *SIDE_TABLES)), "status": Column(choices=("start", *STATUS.choices))},
        needed=("start", "generation", " or ".join(PROPERTIES)),
        key=("model", "experiment", "arm", "temperature", "task", "start", "repeat", "generation"),
        defaults={"model": UNNAMED, "experiment": "main", "task": UNNAMED, "repeat": 0},
    )
]


def analyse(rows: Tables) -> Scores:
    texts = _with_arms(rows["telephone_texts"])
    if texts["generation"].min() > 0 or texts["generation"].max() == 0:
        raise UserError("Every chain needs generation 0, which is its starting text, and a later one. Add those rows.")
    # No claim reads the samples that these two flags select.
    moments = moments_table(cells_of(texts.assign(status=filled(texts, "status", "ok"), refusal=False)))
    scores = Scores({"telephone_moments": moments, "telephone_contrasts": contrasts_table(Fits(moments))})
    if not (is_complete(texts, "status") and is_complete(texts[texts["status"] != "failed"], "sha256")):
        texts = texts.drop(columns=["status", "sha256"], errors="ignore")
        scores.lacking["telephone_replies"] = "Copied and cut-off replies are told by the columns sha256 and status."
    if len(given := properties_in(texts)) < len(PROPERTIES):
        scores.notes.append(f"A mean over properties has only {', '.join(given)}.")
    scores.tables["telephone_texts"] = texts
    return scores


def _with_arms(texts: pd.DataFrame) -> pd.DataFrame:
    experiment = texts["experiment"]
    if (experiment == "temperature").any() and not is_complete(texts, "temperature"):
        raise UserError("An experiment on temperature needs the column temperature in every row, the main arm's too.")
    # Without that experiment, a temperature only labels its arm.
    temperature = filled(texts, "temperature", -1.0)
    arm = filled(texts, "arm", experiment.mask(experiment == "temperature", temperature.astype(str)))
    texts = texts.assign(temperature=temperature, arm=arm.mask(experiment == "main", "main"))
    main = texts.assign(arm=arm)[experiment == "main"].groupby("model")[["arm", "temperature"]].nunique()
    if len(several := main[main.max(axis=1) > 1]):
        raise UserError(
            f"The model {several.index[0]} has several arms or temperatures in the main experiment. "
            f"Give all but one of them another value in the column experiment: {', '.join(SIDE_TABLES)}."
        )
    if main.empty:
        raise UserError("No row has the experiment main, which all others are compared with. Add those rows.")
    if not arm[experiment == "freedom"].str.fullmatch("[0-9]+").all():
        raise UserError("In the experiment freedom, the column arm is the level of freedom: 0, 1, 2 and so on.")
    return texts
