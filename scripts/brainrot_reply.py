"""Have one checkpoint reply."""

from llm_decay.brainrot.replying import reply
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(reply)
