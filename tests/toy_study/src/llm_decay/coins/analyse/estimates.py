import pandas as pd

from llm_decay.core.tables import Tables
from llm_decay.stats.means import mean


def analyse(rows: Tables) -> Tables:
    return {"coins_heads": pd.DataFrame([mean(rows["coins_flips"].groupby("seed")["heads"].mean()).columns()])}


def headline(estimates: Tables) -> pd.Series:
    return pd.Series({("heads",): estimates["coins_heads"]["estimate"].item()})
