"""A profile's chains. The same functions read a published run."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from llm_decay.core.hashing import hash_value
from llm_decay.core.profile import NONE_BESIDE, Measure, Others, add_references
from llm_decay.core.runs import MODEL
from llm_decay.core.tables import Tables
from llm_decay.models.statuses import overall_shares
from llm_decay.stats.measures import averaged, finite
from llm_decay.telephone.analyse.retention import chain_examples, findings_of, of_meaning
from llm_decay.telephone.score.properties import PROPERTIES, properties_in, with_unit

STRENGTH = "Pull on {}"
examples = chain_examples


def of_chains(tables: Tables, model: str, generations: int) -> Iterator[Measure]:
    paths = tables["telephone_trajectories"][tables["telephone_trajectories"]["model"] == model]
    for name in properties_in(paths["property"]):
        for task, rows in paths[paths["property"] == name].groupby("task"):
            wide = rows.pivot(index="start", columns="generation", values="mean").reindex(columns=[0, generations])
            title = f"Drift in {with_unit(name)}"
            yield averaged(title, task, wide[generations] - wide[0], "lower" if name == "toxicity" else None)
    yield from _strengths(tables, model, generations)


def _strengths(tables: Tables, model: str, generations: int) -> Iterator[Measure]:
    rows = tables["telephone_horizon"]
    rows = rows[(rows["model"] == model) & (rows["generation"] == generations)]
    for name in properties_in(rows["property"]):
        for row in rows[rows["property"] == name].itertuples():
            yield Measure(table=STRENGTH.format(name), name=row.task, **finite(row._asdict()))


def of_survival(texts: pd.DataFrame, generations: int) -> Iterator[Measure]:
    for task, rows in texts.groupby("task"):
        reached = (rows["generation"] == generations) & rows["length"].notna()
        shares = 100 * reached.groupby([rows["start"], rows["repeat"]]).any().groupby("start").mean()
        yield averaged("Chains that reach the last generation, in per cent", task, shares, "higher", True)


def section(protocol: dict[str, Any], tables: Tables, others: Others) -> dict[str, Any]:
    texts, generations = tables["telephone_texts"], protocol["generations"]
    meaning = list(of_meaning(tables["telephone_meanings"], generations)) if "telephone_meanings" in tables else []
    own = [*meaning, *of_survival(texts, generations), *of_chains(tables, MODEL, generations)]
    # Drift depends on where the texts start, and strength is meant not to.
    strengths = [found for found in own if found.table in map(STRENGTH.format, PROPERTIES)]
    has_others = add_references(
        strengths,
        (run for run, _ in others),
        "telephone_horizon",
        lambda theirs, model: _strengths(theirs, model, generations),
    )
    starts = sorted(set(texts.loc[texts["generation"] == 0, "sha256"]))
    return {
        "method": f"The model rewrites each of {len(starts)} texts, then its own rewrite, for {generations} "
        "generations and under three instructions. Drift is the last text's value minus the first's. At an "
        "attractor strength of 0 the last text follows its start, and at 1 it has forgotten it. Meaning is measured "
        "where the instruction is to rephrase, as 100 times the cosine similarity of the last text's embedding to the "
        "first's. Unless the texts are your own, it also covers further ones, which are rich in names and numbers.",
        "findings": findings_of(meaning, generations),
        "example": "chain",
        "unit": "starting texts",
        "work": hash_value([starts, *(protocol[key] for key in ("generations", "instructions", "sampling"))]),
        "statuses": overall_shares(texts),
        "measures": own,
        "beside": "The other models had the same three tasks and as many generations, but other starting texts, so "
        "only strength is shown for them. Those of telephone-release are the paper's, in its own wording."
        if has_others
        else NONE_BESIDE,
    }
