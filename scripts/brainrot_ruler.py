"""Make RULER's items."""

from llm_decay.brainrot.prepare.ruler import prepare_ruler
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(prepare_ruler)
