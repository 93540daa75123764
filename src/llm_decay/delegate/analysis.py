"""The reconstruction score by interaction, and whether the edits were made at all."""

import pandas as pd

from llm_decay.models.interface import Status
from llm_decay.models.statuses import status_shares
from llm_decay.stats.grouping import per_group
from llm_decay.stats.means import clustered_mean
from llm_decay.tables import Tables

_RELAY = ["model", "environment", "repeat"]


def analyse(rows: Tables) -> Tables:
    steps = rows["delegate_steps"]
    ok, forward = steps["status"] == Status.OK, steps["direction"] == "forward"
    # A model that hands every document back unchanged keeps a perfect score, so the score never stands alone.
    steps = steps.assign(
        running=ok.astype(float), attempted=(steps["changed"] & steps["targets_met"]).astype(float).where(ok)
    )
    # A relay that has ended keeps its last score. Dropping it would make the mean rise as the worst ones end.
    measures = {
        "score": _by_interaction(steps[~forward], "score").ffill(axis=1),
        "edit attempted": _by_interaction(steps[forward], "attempted"),
        "still running": _by_interaction(steps, "running").fillna(0),
    }
    relays = pd.concat(
        table.melt(ignore_index=False).reset_index().assign(measure=name) for name, table in measures.items()
    )
    return {
        "delegate_relays": relays,
        "delegate_interactions": per_group(
            relays,
            ["model", "measure", "interaction"],
            lambda cell: clustered_mean(cell["value"], cell["environment"]).columns(),
        ),
        "delegate_statuses": status_shares(steps, ["model", "domain"]),
    }


def _by_interaction(steps: pd.DataFrame, column: str) -> pd.DataFrame:
    return steps.pivot(index=_RELAY, columns="interaction", values=column)


def headline(estimates: Tables) -> pd.Series:
    return estimates["delegate_interactions"].groupby(["model", "measure"])["estimate"].last()
