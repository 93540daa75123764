"""Gather a study's per-item rows."""

from llm_decay.provenance.script import run_script
from llm_decay.reporting.rows import gather

if __name__ == "__main__":
    run_script(gather)
