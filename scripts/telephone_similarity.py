"""Embed the first and last text of each chain, and compare them."""

from llm_decay.core.script import run_script
from llm_decay.telephone.score.similarity import compare_chains

if __name__ == "__main__":
    run_script(compare_chains)
