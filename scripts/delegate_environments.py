"""Check and prepare the work environments."""

from llm_decay.delegate.environments import prepare_environments
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(prepare_environments)
