"""Tune a model on instructions."""

from llm_decay.brainrot.tuning import tune
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(tune)
