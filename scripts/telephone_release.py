"""Summarise the authors' released scores."""

from llm_decay.provenance.script import run_script
from llm_decay.telephone.release import summarise_release

if __name__ == "__main__":
    run_script(summarise_release)
