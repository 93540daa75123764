"""What the Shattered Compositionality release's result files allow. None of it is from the paper's own tables."""

import pandas as pd

from llm_decay.core.tables import Tables
from llm_decay.stats.grouping import per_group
from llm_decay.stats.means import mean

_TABLES = [
    "release_extended_gsm",
    "release_extended_gsm_not_in_final_ten",
    "release_log_addition",
    "release_log_scratchpad",
    "release_addition_error_normal_fit",
    "release_sorting_skewed",
]
_QUESTIONS = 50


def audited(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["table"].isin(_TABLES)]


def analyse(rows: Tables) -> Tables:
    printed = rows["arithmetic_printed"]
    gsm = printed[printed["metric"] == f"correct_of_{_QUESTIONS}"]
    models = gsm["condition"].str.extract(r"(?P<model>.*); k=(?P<clauses>\d+)").astype({"clauses": int})
    models = models.assign(reported=gsm["table"] == _TABLES[0], value=100 * gsm["value"] / _QUESTIONS)
    groups = pd.concat(
        [models[models["reported"]].assign(series="reported models"), models.assign(series="all that were run")]
    )
    means = per_group(groups, ["series", "clauses"], lambda cell: mean(cell["value"]).columns())
    each = models.rename(columns={"model": "series", "value": "estimate"}).drop(columns="reported").assign(n=1)

    logs = printed[printed["table"].str.startswith("release_log") & (printed["metric"] == "exact_match_percent")]
    steps = logs["condition"].str.extract(r"(?P<log>run [AB]|D\+A).*step=(?P<step>\d+)").astype({"step": int})
    return {
        "arithmetic_clauses": pd.concat([means, each]),
        "arithmetic_models": models,
        "arithmetic_logs": steps.assign(value=logs["value"]),
    }
