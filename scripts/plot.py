"""Draw one figure."""

from llm_decay.core.script import run_script
from llm_decay.plotting.render import plot

if __name__ == "__main__":
    run_script(plot)
