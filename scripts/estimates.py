"""Turn a study's rows into estimates."""

from llm_decay.provenance.script import run_script
from llm_decay.reporting.estimates import analyse

if __name__ == "__main__":
    run_script(analyse)
