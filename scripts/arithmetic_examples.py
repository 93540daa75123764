"""Draw a task's examples."""

from llm_decay.arithmetic.preparing import draw_examples
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(draw_examples)
