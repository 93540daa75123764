"""Run the relays with an editor that does nothing."""

from llm_decay.delegate.relay import run_baseline
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(run_baseline)
