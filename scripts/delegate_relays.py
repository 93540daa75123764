"""Run one model's relays."""

from llm_decay.delegate.delegating import run_relays
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(run_relays)
