"""Take a run by hand from its tables and receipt."""

from llm_decay.arithmetic.run.accepting import accept
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(accept)
