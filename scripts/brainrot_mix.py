"""Mix one arm's posts."""

from llm_decay.brainrot.prepare.mixing import mix
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(mix)
