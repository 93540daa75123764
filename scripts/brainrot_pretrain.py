"""Continue pre-training a model on one arm."""

from llm_decay.brainrot.run.pretraining import pretrain
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(pretrain)
