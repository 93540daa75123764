"""Put the word problems to one model."""

from llm_decay.arithmetic.asking import ask
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(ask)
