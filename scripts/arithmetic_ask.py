"""Put the word problems to one model."""

from llm_decay.arithmetic.run.asking import ask
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(ask)
