"""Reply statuses per condition, which every study reports beside its scores."""

import pandas as pd

from llm_decay.models.interface import Status


def status_shares(rows: pd.DataFrame, conditions: list[str]) -> pd.DataFrame:
    """One row per condition: the number of replies, and the share with each status."""
    replies = rows[rows["status"].isin(list(Status))]
    flags = {status.value.replace(" ", "_"): replies["status"] == status.value for status in Status}
    grouped = replies[conditions].assign(**flags).groupby(conditions, dropna=False)
    return grouped.size().rename("replies").to_frame().join(grouped.mean()).reset_index()


def overall_shares(replies: pd.DataFrame) -> dict[str, float]:
    statuses = replies.loc[replies["status"].isin(list(Status)), "status"]
    return {status.value: float((statuses == status.value).mean()) for status in Status}
