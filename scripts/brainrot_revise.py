"""Have one checkpoint revise its reasoning."""

from llm_decay.brainrot.run.replying import revise
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(revise)
