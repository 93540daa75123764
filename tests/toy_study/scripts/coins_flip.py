"""Flip one seed's coin."""

from llm_decay.coins.run.flips import flip

from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(flip)
