"""Write small environments whose forward results are known."""

from llm_decay.delegate.generator import generate_environments
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(generate_environments)
