"""Score one model's relays against their seeds."""

from llm_decay.delegate.scoring import score
from llm_decay.provenance.script import run_script

LOADS_BY_NAME = "llm_decay.delegate.domains"

if __name__ == "__main__":
    run_script(score)
