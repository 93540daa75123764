"""Write a model's profile."""

from llm_decay.profiling.report import report
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(report)
