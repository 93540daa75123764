from llm_decay.coins import plan
from llm_decay.coins.settings import Coins

from llm_decay.core.study import Study

COINS = Study(
    name="coins",
    settings=Coins,
    plan=plan.parts,
    estimates="llm_decay.coins.analyse.estimates",
    figures=lambda config: ["heads"],
)
