"""Write a model's profile."""

from llm_decay.core.script import run_script
from llm_decay.profiling.report import report

if __name__ == "__main__":
    run_script(report)
