"""Pick one pool of posts."""

from llm_decay.brainrot.prepare.selection import select
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(select)
