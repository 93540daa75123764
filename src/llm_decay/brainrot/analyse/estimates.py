"""From the rows of every arm to the paper's tables and figures, and ours."""

from typing import Any

import pandas as pd

from llm_decay.brainrot.analyse import judged
from llm_decay.brainrot.analyse.effect_sizes import effect
from llm_decay.brainrot.analyse.measures import ARM, MEASURE, against_base, against_control, average, level, values_of
from llm_decay.brainrot.prepare.settings import LABELS
from llm_decay.brainrot.score.settings import SCORED
from llm_decay.core.tables import Tables
from llm_decay.models.statuses import status_shares
from llm_decay.stats.grouping import per_group

_JUDGED = ["brainrot_answers", "brainrot_risks", "brainrot_faults"]


def analyse(rows: Tables) -> Tables:
    """Every reply is scored as it stands, as in RULER. A table that the run has no arms for is left out."""
    values = values_of(rows)
    first = values[values["loop"] == "first"]
    scores = per_group(first, [*ARM, *MEASURE], level)
    shown = scores[scores["group"] != "detail"]
    differences = per_group(against_control(first[first["group"] == "main"]), [*ARM, *MEASURE], average)
    by_seed = first.groupby([*LABELS, *MEASURE], dropna=False)["value"].agg(value="mean", items="count").reset_index()
    tables = {
        "measures": by_seed,
        "scores": scores,
        "statuses": _statuses(rows),
        "judgements": _judgements(rows),
        "dose": shown[shown["experiment"].isin(["base", "dose", "untuned"])],
        "base": per_group(against_base(first[first["group"] == "main"]), [*ARM, *MEASURE], average),
        "sizes": _sizes(by_seed),
        "washout": _washout(shown),
    }
    if len(differences):
        cards = rows["brainrot_cards"].groupby(["model", "arm"])[["optimiser_steps", "median_length"]].mean()
        ends = differences[differences["junk_percent"].isin([0, 100])].join(cards, on=["model", "arm"])
        tables["ablation"] = ends[(ends["experiment"] == "dose") & (ends["junk_percent"] == 100)]
        tables["forms"] = _beside(ends, "forms")
    faults = pd.DataFrame()
    if "brainrot_faults" in rows:
        faults = judged.fault_values(rows["brainrot_faults"], rows["brainrot_answers"])
        tables["failures"] = judged.failures(faults)
    tables["reflection"] = _reflection(values, faults, rows)
    if (labels := rows.get("brainrot_labels")) is not None:
        tables |= {"labelled": judged.junk_by_bin(labels), "label_checks": judged.label_checks(labels)}
    return {f"brainrot_{name}": table for name, table in tables.items() if len(table)}


def _statuses(rows: Tables) -> pd.DataFrame:
    written = pd.concat(rows[name] for name in ("brainrot_items", "brainrot_replies") if name in rows)
    written = written[~written["kind"].isin(SCORED)]
    return status_shares(written.reset_index(drop=True), ["model", "arm", "task"])


def _judgements(rows: Tables) -> pd.DataFrame:
    """How often each judge gave each outcome, unparsed ones among them."""
    keys = ["model", "arm", "loop", "task", "judge", "outcome"]
    counts = [
        rows[name].groupby(keys).size().reset_index(name="replies").assign(table=name)
        for name in _JUDGED
        if name in rows
    ]
    return pd.concat(counts) if counts else pd.DataFrame()


def _beside(table: pd.DataFrame, experiment: str) -> pd.DataFrame:
    """An experiment's arms, and the plain arms of the same models and intervention."""
    own = table[table["experiment"] == experiment]
    related = table["model"].isin(own["model"]) & table["intervention"].isin(own["intervention"])
    return table[related & table["experiment"].isin([experiment, "dose"])]


def _washout(shown: pd.DataFrame) -> pd.DataFrame:
    main = shown[shown["group"] == "main"]
    junk = _beside(main[main["junk_percent"] == 100], "washout")
    return pd.concat([junk, main[(main["experiment"] == "base") & main["model"].isin(junk["model"])]])


def _sizes(by_seed: pd.DataFrame) -> pd.DataFrame:
    """Over models, as in the paper, where an intervention has several, and else over seeds."""

    def size(group: pd.DataFrame) -> dict[str, Any]:
        unit = "model" if group["model"].nunique() > 1 else "seed"
        ends = group.pivot_table("value", unit, "junk_percent").reindex(columns=[0, 100]).dropna()
        return effect(ends[100], ends[0]) | {"unit": f"{unit}s"} if len(ends) > 1 else {"n": 0}

    doses = by_seed[(by_seed["experiment"] == "dose") & (by_seed["group"] != "detail")]
    sizes = per_group(doses, ["intervention", *MEASURE], size)
    return sizes[sizes["n"] > 1] if len(sizes) else sizes


def _reflection(values: pd.DataFrame, faults: pd.DataFrame, rows: Tables) -> pd.DataFrame:
    """Accuracy and thought-skipping by round, beside the base arm's. Round 0 is the first reply."""
    revised = values[values["loop"] != "first"]
    if revised.empty:
        return revised
    series = [values[values["measure"].isin(rows["brainrot_answers"]["task"])]]
    if len(faults):
        series.append(faults[faults["fault"] == judged.SKIPPING].assign(measure=judged.SKIPPING))
    both = pd.concat(series)
    related = both["model"].isin(revised["model"]) & both["arm"].isin([*revised["arm"].unique(), "base"])
    return per_group(both[related], ["model", "arm", "measure", "loop", "round"], level)


def headline(estimates: Tables) -> pd.Series:
    scores = estimates["brainrot_scores"]
    return scores[scores["group"] == "main"].set_index(["model", "measure", "arm"])["estimate"]
