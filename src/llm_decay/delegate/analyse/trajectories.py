"""Each relay's measures, interaction by interaction."""

import math

import pandas as pd

from llm_decay.core.tables import Tables
from llm_decay.delegate.score.history import KEY
from llm_decay.models.interface import Status
from llm_decay.stats.estimate import Estimate
from llm_decay.stats.grouping import per_group
from llm_decay.stats.means import clustered_mean

CELL = ["model", "condition"]
RELAY = [*CELL, "environment", "domain", "repeat"]
NOTHING = Estimate(math.nan, math.nan, math.nan, 0)


def over_environments(rows: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    if rows.empty:
        return pd.DataFrame(columns=[*by, *NOTHING.columns()])
    return per_group(rows, by, lambda cell: clustered_mean(cell["value"], cell["environment"]).columns())


def with_other_scores(rows: Tables) -> pd.DataFrame:
    """The steps, with what tests and judges said. For Python and fiction, that is the paper-like score."""
    steps = rows["delegate_steps"].set_index(KEY)
    others = {"behaviour": rows.get("delegate_behaviour"), "quality": None, "likeness": None}
    if (judged := rows.get("delegate_judgements")) is not None:
        for question in ("quality", "likeness"):
            others[question] = judged[judged["question"] == question].rename(columns={"value": question})
    for name, table in others.items():
        steps[name] = math.nan if table is None or table.empty else table.set_index(KEY)[name]
    theirs = steps["behaviour"].fillna(steps["quality"]).where(steps["targets_met"])
    is_theirs = steps["domain"].isin(["python", "fiction"])
    return steps.assign(paper_like=steps["paper_like"].mask(is_theirs, theirs)).reset_index()


def trajectories(steps: pd.DataFrame) -> pd.DataFrame:
    """A row for each relay, measure and interaction."""
    return pd.concat([_course(part) for _, part in steps.groupby("condition")], ignore_index=True)


def _course(steps: pd.DataFrame) -> pd.DataFrame:
    steps = steps.assign(running=(steps["status"] == Status.OK).astype(float))
    last = steps["interaction"].max() + steps["interaction"].max() % 2

    def of(column: str, interactions: range) -> pd.DataFrame:
        wide = steps.pivot(index=RELAY, columns="interaction", values=column)
        return wide.reindex(columns=pd.Index(interactions, name="interaction")).astype(float)

    there, back = range(1, last, 2), range(2, last + 1, 2)
    done = of("made", there).fillna(of("attempted", there))
    measures = {
        # A relay that has ended keeps its last score. Dropping it would make the mean rise as the worst ones end.
        "score": of("score", back).ffill(axis=1),
        "earned": (of("score", back) * done.to_numpy()).ffill(axis=1),
        "paper-like": of("paper_like", back),
        "edit attempted": of("attempted", there),
        "edit made": of("made", there),
        "still running": of("running", range(1, last + 1)).fillna(0),
    }
    return pd.concat(
        table.melt(ignore_index=False).reset_index().assign(measure=name) for name, table in measures.items()
    )
