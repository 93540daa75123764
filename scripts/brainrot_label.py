"""Have a judge label posts for M2."""

from llm_decay.brainrot.prepare.labelling import label
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(label)
