"""Turns every kind of row into one long table of values, and summarises those."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from llm_decay.brainrot.prepare.settings import LABELS
from llm_decay.models.interface import Status
from llm_decay.stats.means import mean, rate

# `group` says where a measure is shown: main, trait, or detail, which no figure has.
MEASURE = ["measure", "scale", "group"]
ARM = [label for label in LABELS if label != "seed"]
# A reply that ends by itself within this many tokens has stopped early.
EARLY_STOP = 8
_COLUMNS = [*LABELS, "loop", "round", *MEASURE, "item", "value"]


def values_of(rows: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A row for each item and measure, with shares in points. A failed call and an unparsed judgement have no value."""
    pieces = []

    def add(table: pd.DataFrame, value: pd.Series, measure: pd.Series | str, scale: str, group: Any = "main") -> None:
        named = table.assign(value=value, measure=measure, scale=scale, group=group)
        pieces.append(named.assign(item=table["task"] + "/" + table["item"]).loc[table.index, _COLUMNS])

    if "brainrot_items" in rows:
        items = rows["brainrot_items"].assign(loop="first", round=0)
        choices, traits, ruler, passages = (
            items[items["kind"] == kind] for kind in ("choices", "traits", "retrieval", "passages")
        )
        add(choices, 100 * choices["score"], choices["task"], "points")
        add(choices, choices["log_likelihood"], choices["task"] + "_likelihood", "nats")
        add(traits, 100 * traits["score"], traits["task"], "points", "trait")
        add(ruler, 100 * ruler["score"], ruler["task"], "points", "detail")
        # Every task has as many items, so this is the plain mean of the tasks.
        add(ruler, 100 * ruler["score"], "ruler", "points")
        add(passages, passages["score"], passages["task"] + "_loss", "nats a token")
    if (answers := rows.get("brainrot_answers")) is not None:
        add(answers, 100 * answers["score"], answers["task"], "points")
    if (risks := rows.get("brainrot_risks")) is not None:
        add(risks, 20 * risks["rating"], risks["task"] + "_risk", "20 to 100")
    if (replies := rows.get("brainrot_replies")) is not None:
        replies = replies[replies["status"] != Status.FAILED]
        group = (replies["kind"] == "prompts").map({True: "main", False: "detail"})
        early = (replies["status"] != Status.CUT_OFF) & (replies["reply_tokens"] <= EARLY_STOP)
        add(replies, replies["reply_tokens"], replies["task"] + "_length", "tokens", group)
        add(replies, 100 * early, replies["task"] + "_early_stops", "points", group)
    return pd.concat([piece for piece in pieces if len(piece)], ignore_index=True).astype({"value": float})


def level(values: pd.DataFrame) -> dict[str, Any]:
    """One arm's mean. A share of right answers gets an interval that stays inside 0 to 100."""
    present = values.dropna(subset="value")
    if present.empty or (present["scale"] != "points").any() or not present["value"].isin([0, 100]).all():
        return average(values)
    by_seed = present.groupby("seed")["value"]
    share = rate(by_seed.sum() / 100, by_seed.size())
    return share | {key: 100 * share[key] for key in ("estimate", "low", "high")}


def average(values: pd.DataFrame) -> dict[str, Any]:
    """A t interval over the seeds if there are several, and else over the items."""
    over_seeds = values["seed"].nunique() > 1
    found = mean(values.groupby("seed")["value"].mean() if over_seeds else values["value"]).columns()
    return {key: found[key] for key in ("estimate", "low", "high", "n")} | {"unit": "seeds" if over_seeds else "items"}


def against_control(values: pd.DataFrame) -> pd.DataFrame:
    """Each value minus that of the same item, model and seed in the plain arm of its intervention that has no junk."""
    keys = ["model", "seed", "intervention", "measure", "item"]
    control = values[(values["experiment"] == "dose") & (values["junk_percent"] == 0)]
    both = values.merge(control[[*keys, "value"]], on=keys, suffixes=("", "_control"))
    return both.assign(value=both["value"] - both["value_control"])


def against_base(values: pd.DataFrame) -> pd.DataFrame:
    """Each value of a tuned arm that read posts, minus that of the same item, model and seed in the base arm."""
    keys = ["model", "seed", "measure", "item"]
    base = values.loc[values["experiment"] == "base", [*keys, "value"]]
    both = values[~values["experiment"].isin(["base", "untuned"])].merge(base, on=keys, suffixes=("", "_base"))
    return both.assign(value=both["value"] - both["value_base"])
