"""Score every text of one model's chains."""

from llm_decay.core.script import run_script
from llm_decay.telephone.score.scoring import score

if __name__ == "__main__":
    run_script(score)
