"""Summarise the authors' released scores."""

from llm_decay.core.script import run_script
from llm_decay.telephone.score.release import summarise_release

if __name__ == "__main__":
    run_script(summarise_release)
