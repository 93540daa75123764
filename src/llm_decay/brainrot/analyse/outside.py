"""The tables that claims read, from scores that other code wrote."""

import math
from typing import get_args

import pandas as pd

from llm_decay.brainrot.analyse.measures import values_of
from llm_decay.brainrot.score.settings import RulerTask
from llm_decay.core.errors import UserError
from llm_decay.core.tables import Tables
from llm_decay.outside.layout import (
    LABEL,
    NAME,
    NUMBER,
    STATUS,
    UNNAMED,
    WHOLE,
    Column,
    Layout,
    Scores,
    filled,
    is_complete,
)

_KEY = ("model", "arm", "intervention", "junk_percent", "seed", "loop", "round", "task", "item")
_LABELS = dict.fromkeys([*_KEY, "kind"], NAME) | {"seed": LABEL, "junk_percent": Column("whole", 0, 100)}
_MEASURES = {
    "brainrot_items": {"score": Column("share", 0), "log_likelihood": NUMBER},
    "brainrot_risks": {"rating": Column("number", 1, 5)},
    "brainrot_replies": {"reply_tokens": WHOLE, "status": STATUS},
}
LAYOUTS = [
    Layout(
        table,
        _LABELS | measures,
        needed=("task", "item", "arm or junk_percent", next(iter(measures))),
        key=_KEY,
        defaults={"model": UNNAMED, "seed": 0},
    )
    for table, measures in _MEASURES.items()
]
_ARM = r"^(?:base|(?P<intervention>.+?)-(?P<junk_percent>100|\d\d?)(?:-(?P<variant>.+))?)$"
_KINDS = {"held_out": "passages", "open": "prompts"} | dict.fromkeys(get_args(RulerTask), "retrieval")


def analyse(rows: Tables) -> Scores:
    labelled = {name: _labelled(table) for name, table in rows.items()}
    scores = Scores({name: table for name, table in labelled.items() if len(table)})
    if not scores.tables:
        raise UserError("Claims are about first replies, and no row has the loop first. Add those rows.")
    if not all(is_complete(table, "arm") or is_complete(table, "intervention") for table in rows.values()):
        scores.notes.append("Taken by default: intervention = m1.")
    read = dict(scores.tables)
    if (items := read.get("brainrot_items")) is not None:
        if len(large := items[(items["kind"] != "passages") & (items["score"] > 1)]):
            raise UserError(
                f"A score of the task {large['task'].iloc[0]} is {large['score'].iloc[0]:g}, and must be from 0 to 1. "
                "If these are percentages, divide them by 100. If they are losses, name the task held_out."
            )
        kind = items["kind"].where(items["kind"].isin(["traits", "retrieval", "passages"]), "choices")
        read["brainrot_items"] = items.assign(kind=kind, log_likelihood=filled(items, "log_likelihood", math.nan))
    if (replies := read.get("brainrot_replies")) is not None and not is_complete(replies, "status"):
        read["brainrot_replies"] = replies.assign(status=filled(replies, "status", "ok"))
        del scores.tables["brainrot_replies"]
        scores.lacking["brainrot_endings"] = "Replies that hit the cap on length are told by the column status."
    values = values_of(read)
    scores.tables["brainrot_values"] = values[values.groupby("measure")["value"].transform("count") > 0]
    return scores


def _labelled(rows: pd.DataFrame) -> pd.DataFrame:
    """An arm's name says all else about it."""
    arm = filled(rows, "arm", math.nan)
    if "junk_percent" in rows:
        if rows["junk_percent"].max() == 1:
            raise UserError("The column junk_percent goes no higher than 1. If it holds shares, multiply them by 100.")
        percent = rows["junk_percent"].astype("Int64").astype("str")
        arm = arm.astype(object).fillna(filled(rows, "intervention", "m1") + "-" + percent)
    arm = arm.fillna("").astype("str").str.lower()
    if len(odd := arm[~arm.str.match(_ARM)]):
        raise UserError(
            f"The arm '{odd.iloc[0]}' does not say how much junk it had. Write base, or the intervention and the "
            "percentage, such as m1-0 and m1-100. Or give the column junk_percent in place of arm."
        )
    parts = arm.str.extract(_ARM).astype({"junk_percent": float})
    experiment = pd.Series("dose", rows.index).mask(parts["variant"].notna(), "forms").mask(arm == "base", "base")
    kind = filled(rows, "kind", rows["task"].map(_KINDS).fillna("choices"))
    rows = rows.assign(**parts, arm=arm, experiment=experiment, kind=kind, amount=math.nan)
    return rows[filled(rows, "loop", "first") == "first"].assign(loop="first", round=0)
