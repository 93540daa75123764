"""Run one model's relays."""

from llm_decay.core.script import run_script
from llm_decay.delegate.run.delegating import run_relays

if __name__ == "__main__":
    run_script(run_relays)
