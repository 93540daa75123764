from random import Random

import pandas as pd
from llm_decay.coins.settings import Flips

from llm_decay.core.step import Step
from llm_decay.core.tables import write_table


def flip(settings: Flips, step: Step) -> None:
    """Write coins_flips.csv."""
    coin = Random(settings.seed)
    heads = [int(coin.random() < settings.bias) for _ in range(settings.flips)]
    write_table(pd.DataFrame({"seed": settings.seed, "heads": heads}), step.out / "coins_flips.csv")
