"""Run the environments' tests on one model's files, in the sandbox."""

from llm_decay.core.script import run_script
from llm_decay.delegate.score.behaviour import score_behaviour

if __name__ == "__main__":
    run_script(score_behaviour)
