"""The estimates of the reanalysis, from our summary of the authors' control tweets."""

from collections.abc import Mapping

import pandas as pd

from llm_decay.brainrot.score.release import summarise_release
from llm_decay.core.tables import Tables

# The step that `verify --deep` runs again.
SUMMARISER = "brainrot_release", summarise_release
# By the paper, a control tweet has more tokens than this.
STATED_CUT = 100


def analyse(rows: Mapping[str, pd.DataFrame]) -> Tables:
    lengths, counts = rows["brainrot_lengths"], rows["brainrot_counts"].set_index("name")["value"]
    tweets = lengths["tweets"].sum()
    too_short = lengths.loc[lengths["tokens"] <= STATED_CUT, "tweets"].sum()
    checks = {
        "tweets": tweets,
        "tokens": (lengths["tokens"] * lengths["tweets"]).sum(),
        "shortest": lengths["tokens"].min(),
        "too_short": too_short,
        "too_short_percent": 100 * too_short / tweets,
        **{f"{name}_percent": 100 * count / tweets for name, count in counts.items()},
    }
    return {"brainrot_checks": pd.DataFrame(checks.items(), columns=["name", "value"])}
