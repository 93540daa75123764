"""Run the environments' tests on one model's files, in the sandbox."""

from llm_decay.delegate.behaviour import score_behaviour
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(score_behaviour)
