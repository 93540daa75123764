"""Turn a study's rows into estimates."""

from llm_decay.core.script import run_script
from llm_decay.workflow.estimates import analyse

if __name__ == "__main__":
    run_script(analyse)
