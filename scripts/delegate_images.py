"""Run and score one editor's relay of one photograph."""

from llm_decay.core.script import run_script
from llm_decay.delegate.run.image_relay import run_image_relay

if __name__ == "__main__":
    run_script(run_image_relay)
