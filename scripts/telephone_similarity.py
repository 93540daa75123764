"""Embed the first and last text of each chain, and compare them."""

from llm_decay.provenance.script import run_script
from llm_decay.telephone.similarity import compare_chains

if __name__ == "__main__":
    run_script(compare_chains)
