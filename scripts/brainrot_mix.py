"""Mix one arm's posts."""

from llm_decay.brainrot.mixing import mix
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(mix)
