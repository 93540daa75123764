"""From every checkpoint's chains and relays to the gap between arms, step by step. The independent unit is the seed."""

import numpy as np
import pandas as pd

from llm_decay.core.tables import Tables
from llm_decay.delegate.analyse.trajectories import trajectories
from llm_decay.delegate.settings import MAIN
from llm_decay.models.statuses import status_shares
from llm_decay.stats.grouping import per_group
from llm_decay.stats.means import mean

_CHAIN = ["model", "task", "start", "repeat"]
_COLUMNS = ["model", "measure", "step", "value"]
_OF_RELAYS = {"score": "document kept", "earned": "document kept and edit made", "edit attempted": "edit attempted"}
_GAPS = [("junk", "control"), ("control", "base")]


def analyse(rows: Tables) -> Tables:
    texts, steps = rows["compounding_telephone_texts"], rows["compounding_delegate_steps"]
    steps = steps[steps["condition"] == MAIN]
    items = pd.concat([_of_chains(texts, rows["compounding_meanings"]), _of_relays(steps)])
    values = items.groupby(_COLUMNS[:-1])["value"].agg(value="mean", items="count").reset_index()
    named = values.pop("model").str.extract(r"(?P<arm>.+)-seed(?P<seed>\d+)").astype({"seed": int})
    values = named.join(values)
    first = values["value"].where(values["step"] == 1).groupby([values[key] for key in ("arm", "seed", "measure")])
    values["change"] = values["value"] - first.transform("max")
    wide = values.pivot(index=["seed", "measure", "step"], columns="arm", values="value")
    gaps = pd.DataFrame({f"{one} - {other}": wide[one] - wide[other] for one, other in _GAPS})
    replies = pd.concat([texts.assign(test="chains"), steps.assign(test="relays")], ignore_index=True)
    return {
        "compounding_values": values,
        "compounding_courses": _over_seeds(values),
        "compounding_gaps": _over_seeds(gaps.melt(var_name="arm", ignore_index=False).reset_index()),
        "compounding_statuses": status_shares(replies, ["model", "test"]),
    }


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
        table.melt(ignore_index=False).reset_index().assign(measure=name)[_COLUMNS] for name, table in measures.items()
    )


def _of_relays(steps: pd.DataFrame) -> pd.DataFrame:
    relays = trajectories(steps.assign(paper_like=np.nan))
    relays = relays[relays["measure"].isin(_OF_RELAYS)]
    return relays.assign(measure=relays["measure"].map(_OF_RELAYS), step=(relays["interaction"] + 1) // 2)[_COLUMNS]


def headline(estimates: Tables) -> pd.Series:
    return estimates["compounding_courses"].groupby(["arm", "measure"])["estimate"].last()
