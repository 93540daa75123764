"""Tune a model on instructions."""

from llm_decay.brainrot.run.tuning import tune
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(tune)
