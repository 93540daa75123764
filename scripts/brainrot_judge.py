"""Put one question about many replies to a judge."""

from llm_decay.brainrot.score.judging import judge_replies
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(judge_replies)
