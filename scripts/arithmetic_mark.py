"""Grade one model's replies to the word problems."""

from llm_decay.arithmetic.score.grading import grade_replies
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(grade_replies)
