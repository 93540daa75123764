"""Summarise the authors' control tweets."""

from llm_decay.brainrot.score.release import summarise_release
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(summarise_release)
