"""Run the relays with an editor that does nothing."""

from llm_decay.core.script import run_script
from llm_decay.delegate.run.relay import run_baseline

if __name__ == "__main__":
    run_script(run_baseline)
