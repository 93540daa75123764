"""Train one transformer on addition."""

from llm_decay.arithmetic.run.training import train
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(train)
