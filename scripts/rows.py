"""Gather a study's per-item rows."""

from llm_decay.core.script import run_script
from llm_decay.workflow.rows import gather

if __name__ == "__main__":
    run_script(gather)
