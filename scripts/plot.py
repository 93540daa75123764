"""Draw one figure."""

from llm_decay.plotting.render import plot
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(plot)
