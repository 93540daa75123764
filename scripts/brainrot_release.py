"""Summarise the authors' control tweets."""

from llm_decay.brainrot.release import summarise_release
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(summarise_release)
