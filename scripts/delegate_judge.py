"""Have a judge label a sample of one model's steps, and rate its fiction."""

from llm_decay.delegate.judging import judge_relays
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(judge_relays)
