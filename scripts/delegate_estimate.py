"""Estimate the calls, tokens and dollars of the relays."""

from llm_decay.core.script import run_script
from llm_decay.delegate.prepare.estimate import estimate_cost

if __name__ == "__main__":
    run_script(estimate_cost)
