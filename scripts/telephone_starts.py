"""Prepare the starting texts."""

from llm_decay.core.script import run_script
from llm_decay.telephone.prepare.starts import prepare_starts

if __name__ == "__main__":
    run_script(prepare_starts)
