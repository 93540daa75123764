"""Run one model's chains."""

from llm_decay.core.script import run_script
from llm_decay.telephone.run.chains import run_chains

if __name__ == "__main__":
    run_script(run_chains)
