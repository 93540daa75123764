from llm_decay.core.config import StudySettings
from llm_decay.core.settings import Count, Distinct, Settings, Share, Whole


class Coins(StudySettings):
    seeds: Distinct[Whole]
    flips: Count
    bias: Share


class Flips(Settings):
    seed: Whole
    flips: Count
    bias: Share
