"""Time our runtime against the alternatives."""

import sys
from pathlib import Path

# The benchmarks are not part of the library, and lie beside this folder.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks.suite import run_benchmarks
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(run_benchmarks)
