"""Estimate the calls, tokens and dollars of the relays."""

from llm_decay.delegate.cost import estimate_cost
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(estimate_cost)
