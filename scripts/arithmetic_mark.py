"""Mark one model's replies to the word problems."""

from llm_decay.arithmetic.marking import mark_replies
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(mark_replies)
