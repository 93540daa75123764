"""Write a study's headline numbers for DVC."""

from llm_decay.core.script import run_script
from llm_decay.workflow.estimates import metrics

if __name__ == "__main__":
    run_script(metrics)
