"""Tune a pretrained model on sums."""

from llm_decay.arithmetic.run.pretrained import tune
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(tune)
