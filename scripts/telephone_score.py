"""Score every text of one model's chains."""

from llm_decay.provenance.script import run_script
from llm_decay.telephone.scoring import score

if __name__ == "__main__":
    run_script(score)
