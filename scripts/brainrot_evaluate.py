"""Evaluate one checkpoint with lm-eval."""

from llm_decay.brainrot.score.evaluation import evaluate
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(evaluate)
