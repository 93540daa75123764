"""Write small environments whose forward results are known."""

from llm_decay.core.script import run_script
from llm_decay.delegate.prepare.generator import generate_environments

if __name__ == "__main__":
    run_script(generate_environments)
