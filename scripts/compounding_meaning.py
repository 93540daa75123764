"""Measure what each text of a chain keeps of its start."""

from llm_decay.compounding.score.meaning import measure_meaning
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(measure_meaning)
