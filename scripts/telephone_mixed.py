"""Run the chains in which two models take turns."""

from llm_decay.core.script import run_script
from llm_decay.telephone.run.mixed import run_mixed

if __name__ == "__main__":
    run_script(run_mixed)
