"""From every checkpoint's chains and relays to the gap between arms, step by step. The independent unit is the seed."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from llm_decay.core.tables import Tables
from llm_decay.delegate.analyse.trajectories import trajectories
from llm_decay.delegate.settings import MAIN
from llm_decay.models.statuses import status_shares
from llm_decay.stats.grouping import per_group
from llm_decay.stats.means import mean

_CHAIN = ["model", "task", "start", "repeat"]
_COLUMNS = ["model", "measure", "step", "item", "value"]
_SERIES = ["arm", "seed", "measure"]
_OF_RELAYS = {"score": "document kept", "earned": "document kept and edit made", "edit attempted": "edit attempted"}
_GAPS = [("junk", "control"), ("control", "base")]


def analyse(rows: Tables) -> Tables:
    texts, steps = rows["compounding_telephone_texts"], rows["compounding_delegate_steps"]
    steps = steps[steps["condition"] == MAIN]
    items = items_table(rows)
    values = _with_change(items.groupby([*_SERIES, "step"])["value"].agg(value="mean", items="count").reset_index())
    wide = values.pivot(index=["seed", "measure", "step"], columns="arm", values="value")
    gaps = pd.DataFrame({f"{one} - {other}": wide[one] - wide[other] for one, other in _GAPS})
    replies = pd.concat([texts.assign(test="chains"), steps.assign(test="relays")], ignore_index=True)
    return {
        "compounding_items": items,
        "compounding_values": values,
        "compounding_courses": _over_seeds(values),
        "compounding_gaps": _over_seeds(gaps.melt(var_name="arm", ignore_index=False).reset_index()),
        "compounding_statuses": status_shares(replies, ["model", "test"]),
    }


def items_table(rows: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A row for each checkpoint, measure, step, and starting text or environment."""
    steps = rows["compounding_delegate_steps"]
    chains = _of_chains(rows["compounding_telephone_texts"], rows["compounding_meanings"])
    items = pd.concat([chains, _of_relays(steps[steps["condition"] == MAIN])])
    items = items.groupby(_COLUMNS[:-1], as_index=False)["value"].mean()
    named = items.pop("model").str.extract(r"(?P<arm>.+)-seed(?P<seed>\d+)").astype({"seed": int})
    return _with_change(named.join(items), "item")


def _with_change(values: pd.DataFrame, *more: str) -> pd.DataFrame:
    first = values["value"].where(values["step"] == 1).groupby([values[key] for key in (*_SERIES, *more)])
    return values.assign(change=values["value"] - first.transform("max"))


def _over_seeds(values: pd.DataFrame) -> pd.DataFrame:
    return per_group(values, ["arm", "measure", "step"], lambda same: mean(same["value"]).columns())


def _of_chains(texts: pd.DataFrame, meanings: pd.DataFrame) -> pd.DataFrame:
    """A chain that has ended keeps the values of its last text. One with no text at all has none."""
    texts = texts.merge(meanings[[*_CHAIN, "generation", "meaning"]], how="left")
    generations = pd.RangeIndex(texts["generation"].max() + 1, name="step")

    def of(column: str) -> pd.DataFrame:
        return texts.pivot(index=_CHAIN, columns="generation", values=column).reindex(columns=generations)

    def written(table: pd.DataFrame) -> pd.DataFrame:
        return table.drop(columns=0).ffill(axis=1)

    # A text of hashtags alone has no characters left.
    lengths = np.log2(of("length").clip(lower=1))
    measures = {
        "meaning kept": written(of("meaning")),
        "length": written(lengths.sub(lengths[0], axis=0)),
        "toxicity": written(of("toxicity")),
        "chains running": of("meaning").drop(columns=0).notna().astype(float),
    }
    return pd.concat(
        table.melt(ignore_index=False).reset_index().rename(columns={"start": "item"}).assign(measure=name)[_COLUMNS]
        for name, table in measures.items()
    )


def _of_relays(steps: pd.DataFrame) -> pd.DataFrame:
    relays = trajectories(steps.assign(paper_like=np.nan))
    relays = relays[relays["measure"].isin(_OF_RELAYS)].rename(columns={"environment": "item"})
    return relays.assign(measure=relays["measure"].map(_OF_RELAYS), step=(relays["interaction"] + 1) // 2)[_COLUMNS]


def headline(estimates: Tables) -> pd.Series:
    return estimates["compounding_courses"].groupby(["arm", "measure"])["estimate"].last()


# Runs in format 1 do not store it.
TABLES = {"compounding_items": items_table}
