"""Draw one seed's instructions."""

from llm_decay.brainrot.prepare.instructions import sample_instructions
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(sample_instructions)
