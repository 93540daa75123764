"""Continue pre-training a model on one arm."""

from llm_decay.brainrot.pretraining import pretrain
from llm_decay.provenance.script import run_script

if __name__ == "__main__":
    run_script(pretrain)
