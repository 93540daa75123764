"""Draw a task's examples."""

from llm_decay.arithmetic.prepare.draw import draw_examples
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(draw_examples)
