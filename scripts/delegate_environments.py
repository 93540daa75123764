"""Check and prepare the work environments."""

from llm_decay.core.script import run_script
from llm_decay.delegate.prepare.environments import prepare_environments

if __name__ == "__main__":
    run_script(prepare_environments)
