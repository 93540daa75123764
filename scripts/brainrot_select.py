"""Pick one pool of posts."""

from llm_decay.brainrot.selection import select
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(select)
