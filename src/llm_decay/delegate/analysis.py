"""The reconstruction score by interaction, and whether the edits were made at all."""

import pandas as pd

from llm_decay.models.interface import Status
from llm_decay.models.statuses import status_shares
from llm_decay.stats.grouping import per_group
from llm_decay.stats.means import clustered_mean
from llm_decay.tables import Tables


def analyse(rows: Tables) -> Tables:
    steps = rows["delegate_steps"]
    forward = steps["direction"] == "forward"
    # A model that hands every document back unchanged keeps a perfect score, so the score never stands alone.
    attempted = (steps["changed"] & steps["targets_met"]).astype(float).where(steps["status"] == Status.OK)
    measures = steps.assign(
        measure=forward.map({True: "edit attempted", False: "score"}),
        value=attempted.where(forward, steps["score"]),
    )
    return {
        "delegate_interactions": per_group(
            measures,
            ["model", "measure", "interaction"],
            lambda cell: (
                clustered_mean(cell["value"], cell["environment"]).columns() | {"relays": cell["value"].count()}
            ),
        ),
        "delegate_statuses": status_shares(steps, ["model", "domain"]),
    }


def headline(estimates: Tables) -> pd.Series:
    table = estimates["delegate_interactions"]
    return table.groupby(["model", "measure"])["estimate"].last()
