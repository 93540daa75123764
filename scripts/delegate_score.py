"""Score one model's relays against their seeds."""

from llm_decay.core.script import run_script
from llm_decay.delegate.score.scoring import score

LOADS_BY_NAME = "llm_decay.documents.domains"

if __name__ == "__main__":
    run_script(score)
