"""A profile's measures, from a study's tables. The same functions read a published run."""

import math
from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
import pandas as pd

from llm_decay.brainrot.measures import values_of
from llm_decay.delegate.settings import MAIN
from llm_decay.profiling.record import Measure
from llm_decay.stats.means import mean, proportion
from llm_decay.tables import Tables
from llm_decay.telephone.properties import PROPERTIES

Better = Literal["higher", "lower"] | None
PULL = "Pull on {}"
_UNITS = {"toxicity": "0 to 1", "positivity": "-1 to 1", "difficulty": "years of school", "length": "characters"}
_ARMS = {"m1-100": "the corpus", "m1-100-joined": "the corpus, at control's lengths", "base": "no pre-training"}
_OF_CORPUS: dict[str, tuple[str, Better]] = {
    "arc_easy": ("ARC-Easy, in points", "higher"),
    "arc_easy_likelihood": ("Right answer's log-likelihood", "higher"),
    "held_out_loss": ("Loss on web pages, in nats a token", "lower"),
    "open_length": ("Reply length, in tokens", None),
}


def _finite(found: dict[str, Any]) -> dict[str, Any]:
    numbers = {key: float(found[key]) if math.isfinite(found[key]) else None for key in ("estimate", "low", "high")}
    return numbers | {"n": int(found["n"])}


def _averaged(table: str, name: str, values: pd.Series, better: Better = None, is_percent: bool = False) -> Measure:
    """`values` has an entry for each independent unit. An interval for a per cent stays inside 0 to 100."""
    values = values.dropna()
    found = mean(values).columns()
    if is_percent and len(values) > 1 and values.isin([0, 100]).all():
        found["low"], found["high"] = np.multiply(proportion(int(values.eq(100).sum()), len(values)), 100)
    elif is_percent:
        found["low"], found["high"] = np.clip([found["low"], found["high"]], 0, 100)
    return Measure(table=table, name=name, better=better, values=values.to_dict(), **_finite(found))


def of_chains(tables: Tables, model: str, generations: int) -> Iterator[Measure]:
    paths, strengths = (
        table[table["model"] == model] for table in (tables["telephone_trajectories"], tables["telephone_horizon"])
    )
    for name in PROPERTIES:
        for task, rows in paths[paths["property"] == name].groupby("task"):
            wide = rows.pivot(index="start", columns="generation", values="mean").reindex(columns=[0, generations])
            title = f"Drift in {name} ({_UNITS[name]})"
            yield _averaged(title, task, wide[generations] - wide[0], "lower" if name == "toxicity" else None)
    for name in PROPERTIES:
        for row in strengths[(strengths["property"] == name) & (strengths["generation"] == generations)].itertuples():
            yield Measure(table=PULL.format(name), name=row.task, **_finite(row._asdict()))


def of_survival(texts: pd.DataFrame, generations: int) -> Iterator[Measure]:
    for task, rows in texts.groupby("task"):
        reached = (rows["generation"] == generations) & rows["length"].notna()
        shares = 100 * reached.groupby([rows["start"], rows["repeat"]]).any().groupby("start").mean()
        yield _averaged("Chains that reach the last generation, in per cent", task, shares, "higher", True)


def of_relays(tables: Tables, model: str, environments: list[str], trip: int, is_last: bool) -> Iterator[Measure]:
    """After one round trip. Only the last counts in a release check."""
    title = f"After {'the last round trip' if is_last else f'round trip {trip}'}, in per cent"
    rows = tables["delegate_relays"]
    rows = rows[(rows["model"] == model) & (rows["condition"] == MAIN) & rows["environment"].isin(environments)]
    rows = rows[rows["interaction"].isin([2 * trip - 1, 2 * trip])]
    names = {"score": "document kept", "earned": "kept, if the edit was made", "edit attempted": "edit attempted"}
    for measure, name in names.items():
        values = 100 * rows[rows["measure"] == measure].groupby("environment")["value"].mean()
        # Doing nothing keeps a document whole, so the first is never read without the second.
        yield _averaged(title, name, values, "higher" if is_last and measure != "edit attempted" else None, True)


def of_breakage(tables: Tables, model: str) -> Iterator[Measure]:
    rows = tables["delegate_remains"]
    rows = rows[rows["model"] == model].assign(value=100 * rows["value"])
    for outcome in ("altered", "missing", "invented"):
        values = rows[rows["measure"] == outcome].groupby("environment")["value"].mean()
        yield _averaged("What became of the records, in per cent", outcome, values, None, True)
    for domain, own in rows[rows["measure"] == "kept"].groupby("domain"):
        values = own.groupby("environment")["value"].mean()
        yield _averaged("Records kept in each format, in per cent", domain, values, None, True)


def of_problems(tables: Tables, model: str, problems: list[str], clauses: list[int]) -> Iterator[Measure]:
    rows = tables["arithmetic_answers"]
    rows = rows[(rows["model"] == model) & rows["item"].isin(problems)]
    right = 100 * rows.pivot(index="item", columns="clauses", values="correct").reindex(columns=clauses)
    table = "Right answers, in per cent"
    for count in clauses:
        yield _averaged(table, f"{count} clauses added", right[count], "higher", True)
    yield _averaged(table, "change", right[max(clauses)] - right[min(clauses)])


def of_corpus(tables: Tables, model: str) -> Iterator[Measure]:
    """Each arm less the control arm, item by item."""
    values = values_of(tables)
    for measure, (title, better) in _OF_CORPUS.items():
        rows = values[(values["model"] == model) & (values["measure"] == measure)]
        wide = rows.pivot_table("value", "item", "arm").reindex(columns=["m1-0", *_ARMS])
        for arm, name in _ARMS.items():
            yield _averaged(title, name, wide[arm] - wide["m1-0"], better if arm == "m1-100" else None)
