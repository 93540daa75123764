"""Run one model's chains."""

from llm_decay.provenance.script import run_script
from llm_decay.telephone.chains import run_chains

if __name__ == "__main__":
    run_script(run_chains)
