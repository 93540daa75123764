"""Read one benchmark into items."""

from llm_decay.brainrot.prepare.items import prepare_items
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(prepare_items)
