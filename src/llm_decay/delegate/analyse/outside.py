"""The tables that claims read, from scores that other code wrote."""

import math

import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.core.tables import Tables
from llm_decay.delegate.analyse.damage import remains
from llm_decay.delegate.analyse.estimates import differences_table
from llm_decay.delegate.analyse.trajectories import CELL, RELAY, trajectories
from llm_decay.delegate.score.authors_output import authors_output
from llm_decay.delegate.settings import BASELINE, MAIN
from llm_decay.outside.layout import (
    LABEL,
    NAME,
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

__all__ = ["LAYOUTS", "analyse", "authors_output"]
_EDITS, _COUNTS = ["attempted", "made"], ["kept", "altered", "missing", "invented"]
LAYOUTS = [
    Layout(
        "delegate_steps",
        dict.fromkeys([*CELL, "environment", "domain", "ablation", "against"], NAME)
        | dict.fromkeys(["score", *_EDITS], SHARE)
        | dict.fromkeys(_COUNTS, WHOLE)
        | {"repeat": LABEL, "interaction": Column("whole", 0, 10_000), "status": STATUS},
        needed=("environment", "domain", "interaction", "score"),
        key=(*RELAY, "interaction"),
        defaults={"model": UNNAMED, "condition": MAIN, "repeat": 0},
    )
]
_NO_ATTEMPTS = "It needs the column attempted for every model and condition, since doing nothing scores 1."


def analyse(rows: Tables) -> Scores:
    steps = _steps(rows["delegate_steps"])
    scored = steps[steps["score"].notna()]
    scores = Scores({"delegate_steps": rows["delegate_steps"]})
    if not steps.groupby(CELL)["attempted"].count()[scored.set_index(CELL).index.unique()].all():
        steps = steps.assign(attempted=math.nan, made=math.nan)
        scores.lacking = dict.fromkeys(["delegate_relays", "delegate_domain_differences"], _NO_ATTEMPTS)
    relays = trajectories(steps)
    # A score is carried forward only where a status says that the relay ended.
    ended = steps[steps["status"] != "ok"].groupby(RELAY)["interaction"].min().rename("ended")
    known = relays.join(ended, on=RELAY).join(
        scored.set_index([*RELAY, "interaction"])["score"], on=[*RELAY, "interaction"]
    )
    unknown = (
        relays["measure"].isin(["score", "earned"]) & known["score"].isna() & ~(known["ended"] <= known["interaction"])
    )
    relays = scores.tables["delegate_relays"] = relays[~unknown]
    gaps = known[unknown & (relays["measure"] == "score") & known["interaction"].isin(scored["interaction"])]
    if len(gaps):
        scores.notes.append(f"Round trips with no score, which are left out and may flatter the mean: {len(gaps)}.")
    if steps["against"].notna().any():
        scores.tables["delegate_differences"] = differences_table(steps, relays)
    else:
        scores.lacking["delegate_domain_differences"] = "It needs another condition to hold against main."
    if is_complete(scored, *_COUNTS):
        scores.tables["delegate_remains"] = remains(steps[steps["condition"] == MAIN])
    else:
        scores.lacking["delegate_remains"] = f"It needs the columns {', '.join(_COUNTS)}."
    return scores


def _steps(given: pd.DataFrame) -> pd.DataFrame:
    given = given[given["interaction"] > 0]
    is_back = given["interaction"] % 2 == 0
    if given.loc[~is_back, "score"].notna().any() or given["score"].isna().all():
        raise UserError(
            "Scores belong to the interactions 2, 4, 6 and so on, which end a round trip. "
            "If the column interaction counts round trips, double it. Leave a forward edit's score empty."
        )
    condition = given["condition"]
    steps = given.assign(
        # Two domains may number their environments alike.
        environment=given["domain"] + "/" + given["environment"],
        ablation=filled(given, "ablation", condition),
        against=given.get("against", pd.Series(MAIN, given.index).mask(condition.isin([MAIN, BASELINE]))),
        status=filled(given, "status", "ok"),
        paper_like=math.nan,
        **{name: filled(given, name, math.nan) for name in _EDITS},
    )
    # A table with one row for each round trip says there what became of its forward edit.
    forward = steps[is_back].assign(interaction=steps["interaction"] - 1, score=math.nan, status="ok")
    steps.loc[is_back, _EDITS] = math.nan
    return pd.concat([steps, forward]).groupby([*RELAY, "interaction"], as_index=False).first()
