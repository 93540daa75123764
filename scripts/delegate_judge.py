"""Have a judge label a sample of one model's steps, and rate its fiction."""

from llm_decay.core.script import run_script
from llm_decay.delegate.score.judging import judge_relays

if __name__ == "__main__":
    run_script(judge_relays)
