"""Draw the sums to train and test on."""

from llm_decay.arithmetic.addition import draw_sums
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(draw_sums)
