"""Score how much meaning one model's chains keep."""

from llm_decay.core.script import run_script
from llm_decay.telephone.score.meaning import score_meaning

if __name__ == "__main__":
    run_script(score_meaning)
