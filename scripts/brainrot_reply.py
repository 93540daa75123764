"""Have one checkpoint reply."""

from llm_decay.brainrot.run.replying import reply
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(reply)
