"""Error per digit by step, and the step at which each digit is learned."""

import math
from typing import Any

import pandas as pd

from llm_decay.stats.grouping import per_group
from llm_decay.stats.means import rate
from llm_decay.tables import Tables

# Half the loss of a uniform guess at a digit.
LEARNED_BELOW = math.log(10) / 2


def analyse(rows: Tables) -> Tables:
    errors = rows["arithmetic_errors"]
    return {
        "arithmetic_digits": per_group(
            errors,
            ["format", "place", "step"],
            lambda seeds: rate(seeds["errors"], seeds["examples"]) | {"loss": seeds["loss"].mean()},
        ),
        "arithmetic_learned": per_group(errors, ["format", "seed", "place"], _learned),
    }


def _learned(tests: pd.DataFrame) -> dict[str, Any]:
    """A digit that is never learned is censored: its step is the last one, and `learned` is false."""
    below = tests.loc[tests["loss"] < LEARNED_BELOW, "step"]
    return {"step": below.min() if len(below) else tests["step"].max(), "learned": not below.empty}


def headline(estimates: Tables) -> pd.Series:
    digits = estimates["arithmetic_digits"].assign(measure="error")
    return digits.groupby(["format", "measure", "place"])["estimate"].last()
