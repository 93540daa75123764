"""Prepare the starting texts."""

from llm_decay.provenance.script import run_script
from llm_decay.telephone.starts import prepare_starts

if __name__ == "__main__":
    run_script(prepare_starts)
